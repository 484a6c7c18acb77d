package dev.tercet;

/**
 * A linear convolution by FFT. A signal with more axes than the kernel is a batch along its first ones.
 *
 * @param <B> the type of the buffers
 */
public final class Convolution<B extends DeviceBuffer> implements AutoCloseable {
    private final ConvolutionRef ref;

    Convolution(ConvolutionRef ref) {
        this.ref = ref;
    }

    /** The shape of the result. */
    public long[] outputShape() {
        return ref.outputShape();
    }

    /** Queues the convolution. A flat buffer may be longer than needed; a shaped one must match. */
    public void run(B signal, B kernel, B output) {
        ref.run(signal, kernel, output, null);
    }

    /** The same on a stream. */
    public void run(B signal, B kernel, B output, DeviceStream stream) {
        ref.run(signal, kernel, output, stream);
    }

    /** Frees the plan once queued work is done. */
    @Override
    public void close() {
        ref.close();
    }
}
