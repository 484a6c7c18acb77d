package app;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Runs {@link App} from one jar in two class loaders at once, as a server with two applications does. */
public final class Loaders {
    public static void main(String[] arguments) {
        Runnable run = () -> {
            try {
                URL[] jar = {Path.of(arguments[0]).toUri().toURL()};
                new URLClassLoader(jar, null).loadClass("app.App").getMethod("main", String[].class).invoke(null, (Object) null);
            } catch (Exception error) {
                throw new IllegalStateException(error);
            }
        };
        List.of(CompletableFuture.runAsync(run), CompletableFuture.runAsync(run)).forEach(CompletableFuture::join);
    }
}
