package dev.tercet;

/**
 * Launches, device copies, fills, FFTs and BLAS calls, recorded once and replayed with one call. It keeps the buffers,
 * modules and plans that it uses alive, and the values of its arguments as they were.
 */
public final class Recording implements AutoCloseable {
    private final RecordingRef ref;
    private final DeviceStream stream;

    Recording(RecordingRef ref) {
        this.ref = ref;
        stream = new DeviceStream(ref.stream());
    }

    /** Work queued here is recorded and not run. Whatever would wait for it is an error. */
    public DeviceStream stream() {
        return stream;
    }

    /** Ends the recording; its stream is then closed. */
    public void finish() {
        ref.finish();
    }

    /** Queues the recorded work. */
    public void replay() {
        ref.replay(null);
    }

    /** The same on a stream. */
    public void replay(DeviceStream target) {
        ref.replay(target);
    }

    /** Lets go of what the recording holds, once queued replays are done. */
    @Override
    public void close() {
        ref.close();
    }
}
