package dev.tercet;

import java.nio.file.Path;

/** Loads the glue. Every method that can be a program's first call into Tercet starts with {@link #load}. */
final class Library {
    private static final String NAME = "tercet_jni";
    private static final String PROPERTY = "tercet.native.dir";
    private static final String VARIABLE = "TERCET_NATIVE_DIR";
    private static boolean loaded;

    private Library() {}

    static synchronized void load() {
        if (!loaded) {
            open();
            daemon("tercet-callbacks", Native::serveCallbacks).start();
            loaded = true;
        }
    }

    /** A thread that holds on to nothing of the one that happens to start it. */
    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        return thread;
    }

    private static void open() {
        String platform = System.getProperty("os.name") + " " + System.getProperty("os.arch");
        if (!platform.equals("Linux amd64")) {
            throw new DeviceUnavailableException("Tercet runs on Linux x86-64 only, and this is " + platform, null);
        }
        String folder = System.getProperty(PROPERTY, System.getenv(VARIABLE));
        try {
            if (folder == null || folder.isEmpty()) {
                System.loadLibrary(NAME);
            } else {
                System.load(Path.of(folder, System.mapLibraryName(NAME)).toAbsolutePath().toString());
            }
        } catch (UnsatisfiedLinkError error) {
            throw new DeviceUnavailableException(System.mapLibraryName(NAME) + " did not load. Set " + VARIABLE + " or -D"
                    + PROPERTY + " to the folder that holds it and tercetc. " + error.getMessage(), error);
        }
    }
}
