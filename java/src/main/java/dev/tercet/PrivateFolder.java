package dev.tercet;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.StringTokenizer;

/** Folders that code may be loaded from: no other user can write them, or swap them for others. */
final class PrivateFolder {
    private static final int OTHERS_WRITE = 0022;
    private static final int STICKY = 01000;

    private PrivateFolder() {}

    /** The process's effective user. */
    static int user() throws IOException {
        String status = Files.readString(Path.of("/proc/self/status"), StandardCharsets.ISO_8859_1);
        StringTokenizer fields = new StringTokenizer(status.substring(status.indexOf("\nUid:") + "\nUid:".length()));
        fields.nextToken();
        return Integer.parseUnsignedInt(fields.nextToken());
    }

    /** Makes the folder if it is missing, and returns its path without links. */
    static Path make(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        Path folder = path.toRealPath();
        int user = user();
        for (Path part = folder; part != null; part = part.getParent()) {
            Map<String, Object> attributes = Files.readAttributes(part, "unix:uid,mode");
            int owner = (Integer) attributes.get("uid");
            int mode = (Integer) attributes.get("mode");
            // In a sticky folder, such as /tmp, others can add entries but not replace ours.
            boolean isShared = (mode & OTHERS_WRITE) != 0 && (part == folder || (mode & STICKY) == 0);
            if (isShared || owner != user && owner != 0) {
                throw new IOException("other users can write " + part);
            }
        }
        return folder;
    }
}
