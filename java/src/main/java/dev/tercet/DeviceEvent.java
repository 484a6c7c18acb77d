package dev.tercet;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** A point in a stream's work. */
public final class DeviceEvent implements AutoCloseable {
    final EventRef ref;

    DeviceEvent(EventRef ref) {
        this.ref = ref;
    }

    /** Whether the work before this point is done. */
    public boolean isComplete() {
        return ref.isComplete();
    }

    /** Waits for the work before this point, and raises its stream's fault if there is one. */
    public void synchronize() {
        ref.synchronize();
    }

    /** The same without blocking a thread. Cancelling the future ends the wait, not the work. */
    public CompletableFuture<Void> completion() {
        CompletableFuture<Void> waiter = new CompletableFuture<>();
        ref.completeLater(waiter);
        return waiter;
    }

    /** Device time from {@code start} to this event. Waits for both. */
    public Duration elapsedSince(DeviceEvent start) {
        return Duration.ofNanos(Math.round(ref.elapsedSince(start) * 1e9));
    }

    /** Gives the event back to the driver. */
    @Override
    public void close() {
        ref.close();
    }
}
