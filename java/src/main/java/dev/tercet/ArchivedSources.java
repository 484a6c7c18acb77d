package dev.tercet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads a source, with the files it includes, from where the compiler cannot read: a jar or another file system. */
final class ArchivedSources {
    private interface Archive {
        /** Null if there is no such file. */
        InputStream open(String path) throws IOException;
    }

    private ArchivedSources() {}

    static KernelModuleRef load(DeviceRef device, Class<?> anchor, String name, CompileOptionsRef options) {
        String folder = anchor.getPackageName().isEmpty() ? "" : anchor.getPackageName().replace('.', '/') + "/";
        String path = name.startsWith("/") ? name.substring(1) : folder + name;
        Archive archive = file -> anchor.getResourceAsStream(file.startsWith("/") ? file : "/" + file);
        String place = "the resources of " + anchor.getName() + "; a name with no leading / starts in its package";
        return load(device, archive, path, options, place);
    }

    static KernelModuleRef load(DeviceRef device, Path path, CompileOptionsRef options) {
        Archive archive = name -> {
            Path file = path.getFileSystem().getPath(name);
            return Files.isRegularFile(file) ? Files.newInputStream(file) : null;
        };
        return load(device, archive, path.toString(), options, path.getFileSystem().toString());
    }

    private static KernelModuleRef load(
            DeviceRef device, Archive archive, String path, CompileOptionsRef options, String place) {
        byte[] contents = read(archive, path);
        if (contents == null) {
            throw new IllegalArgumentException("load: there is no " + path + " in " + place);
        }
        IncludeSearchRef search = new IncludeSearchRef(path, contents, options);
        for (String wanted = search.next(); !wanted.isEmpty(); wanted = search.next()) {
            byte[] header = read(archive, wanted);
            if (header != null) {
                search.found(header);
            }
        }
        return device.loadFromMemory(path, contents, search.options());
    }

    private static byte[] read(Archive archive, String path) {
        try (InputStream stream = archive.open(path)) {
            return stream == null ? null : stream.readAllBytes();
        } catch (IOException error) {
            throw new UncheckedIOException("load: cannot read " + path, error);
        }
    }
}
