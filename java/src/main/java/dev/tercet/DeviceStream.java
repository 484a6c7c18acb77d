package dev.tercet;

import java.util.concurrent.CompletableFuture;

/** A queue of work that runs in order. */
public final class DeviceStream implements AutoCloseable {
    final StreamRef ref;

    DeviceStream(StreamRef ref) {
        this.ref = ref;
    }

    /** Marks the end of the work queued so far. */
    public DeviceEvent record() {
        return new DeviceEvent(ref.record());
    }

    /** Makes later work on this stream wait. An event of another device is waited for on the host. */
    public void waitFor(DeviceEvent event) {
        ref.wait(event);
    }

    /** Waits for the work queued so far, and raises a kernel's fault if there was one. */
    public void synchronize() {
        ref.synchronize();
    }

    /** The same without blocking a thread. Cancelling the future ends the wait, not the work. */
    public CompletableFuture<Void> completion() {
        try (DeviceEvent end = record()) {
            return end.completion();
        }
    }

    /** The {@code CUstream} or {@code cl_command_queue}; 0 on the emulator. */
    public long nativeHandle() {
        return ref.nativeHandle();
    }

    /** Closes the stream; queued work still runs. The default stream ignores this. */
    @Override
    public void close() {
        ref.close();
    }
}
