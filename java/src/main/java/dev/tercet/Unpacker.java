package dev.tercet;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;

/** Copies the native files out of the jar, once for each user and build. */
final class Unpacker {
    private static final String RESOURCES = "linux-x64/";
    // Every class loader shares a string literal, and a JVM may ask for a file's lock only once at a time.
    private static final Object JVM_WIDE = "dev.tercet.Unpacker's lock";

    private final String digest;
    private final Map<String, Long> sizes = new LinkedHashMap<>();

    private Unpacker(String[] index) {
        digest = index[0];
        for (int i = 1; i < index.length; i += 2) {
            sizes.put(index[i + 1], Long.valueOf(index[i]));
        }
    }

    /** Null if the class path holds no native files. */
    static Unpacker find() throws IOException {
        try (InputStream index = Unpacker.class.getResourceAsStream(RESOURCES + "index")) {
            return index == null
                    ? null
                    : new Unpacker(new String(index.readAllBytes(), StandardCharsets.UTF_8).replace('\n', ' ').split(" "));
        }
    }

    /** Returns the folder below {@code parent} that holds all the files. */
    Path unpackBelow(Path parent) throws IOException {
        Path folder = PrivateFolder.make(parent.resolve("native-" + digest));
        for (String name : sizes.keySet()) {
            ensure(name, folder.resolve(name));
        }
        return folder;
    }

    /** Puts the jar's file {@code name} at {@code target}, unless it is there. */
    @SuppressWarnings("try")
    void ensure(String name, Path target) throws IOException {
        if (isWhole(name, target)) {
            return;
        }
        synchronized (JVM_WIDE) {
            try (FileChannel lock = FileChannel.open(target.resolveSibling(".lock"), CREATE, WRITE);
                    var held = lock.lock()) {
                if (!isWhole(name, target)) {
                    write(name, target);
                }
            }
        }
    }

    private boolean isWhole(String name, Path file) throws IOException {
        return Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) == sizes.get(name);
    }

    // Others look without the lock, so a file gets its name only when all of it is on the disk.
    private static void write(String name, Path target) throws IOException {
        Path draft = target.resolveSibling(".draft");
        try {
            try (InputStream source = Unpacker.class.getResourceAsStream(RESOURCES + name);
                    FileOutputStream file = new FileOutputStream(draft.toFile())) {
                if (source == null) {
                    throw new IOException("the jar lacks dev/tercet/" + RESOURCES + name);
                }
                source.transferTo(file);
                file.getFD().sync();
            }
            Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwx------"));
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
