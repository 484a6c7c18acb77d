package dev.tercet;

import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** What the glue asks of the JVM. A failure is the address of a tercet::glue::Failure, lent for the call. */
final class Callbacks {
    // A future's dependents run on the thread that completes it, and they may wait for a device.
    private static final Executor COMPLETIONS =
            Executors.newCachedThreadPool(task -> Library.daemon("tercet-completion", task));

    // tercet::LogLevel.
    private static final Level[] LEVELS = {Level.DEBUG, Level.INFO, Level.WARNING};

    private Callbacks() {}

    static void raise(long failure) throws Throwable {
        throw toThrowable(failure);
    }

    static void collectGarbage() {
        Reaper.collect();
    }

    static void complete(CompletableFuture<Void> waiter, long failure) {
        Throwable error = failure == 0 ? null : toThrowable(failure);
        COMPLETIONS.execute(error == null ? () -> waiter.complete(null) : () -> waiter.completeExceptionally(error));
    }

    static void log(BiConsumer<Level, String> handler, int level, byte[] message) {
        handler.accept(LEVELS[level], new String(message, StandardCharsets.UTF_8));
    }

    private static Throwable toThrowable(long address) {
        FailureRef failure = new FailureRef(address, false);
        String message = failure.getMessage();
        return switch (failure.getKind()) {
            case INVALID_ARGUMENT -> new IllegalArgumentException(message);
            case CLOSED, INVALID_STATE -> new IllegalStateException(message);
            case OUT_OF_HOST_MEMORY -> new OutOfMemoryError(message);
            case OUT_OF_DEVICE_MEMORY -> new OutOfDeviceMemoryException(message);
            case DEVICE_UNAVAILABLE -> new DeviceUnavailableException(message, null);
            case COMPILE -> new CompileException(message, failure.getFault());
            case KERNEL_FAULT -> new KernelFaultException(message, failure.getFault());
            case FILE -> new FileException(message);
            case OTHER -> new TercetException(message, null);
        };
    }
}
