package dev.tercet;

import java.nio.Buffer;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/**
 * Runs host arrays through a device, in chunks whose upload, compute and download overlap. A run holds four chunks of
 * device memory, whatever the size of the array. An interrupt ends it with {@link CancellationException}.
 *
 * @param <I> the buffer of a chunk's input
 * @param <A> the array of input
 * @param <O> the buffer of a chunk's output
 * @param <Z> the array of output
 */
public final class Pipeline<I extends TypedBuffer<I, A, ?>, A, O extends TypedBuffer<O, Z, ?>, Z> {
    private final DeviceRef device;
    private final ElementType<I> inputType;
    private final ElementType<O> outputType;
    private final long inputPerItem;
    private final long outputPerItem;
    private final long itemsPerChunk;

    Pipeline(
            DeviceRef device, ElementType<I> inputType, ElementType<O> outputType, long inputPerItem,
            long outputPerItem, long itemsPerChunk) {
        this.device = device;
        this.inputType = inputType;
        this.outputType = outputType;
        this.inputPerItem = inputPerItem;
        this.outputPerItem = outputPerItem;
        this.itemsPerChunk = itemsPerChunk;
    }

    /** A pipeline whose items, such as rows, have this many elements each way. An item is never split. */
    public Pipeline<I, A, O, Z> item(long inputElements, long outputElements) {
        return new Pipeline<>(device, inputType, outputType, inputElements, outputElements, itemsPerChunk);
    }

    /** A pipeline with chunks of this many items, in place of a few MiB. */
    public Pipeline<I, A, O, Z> chunk(long items) {
        return new Pipeline<>(device, inputType, outputType, inputPerItem, outputPerItem, items);
    }

    /** Calls {@code steps} on this thread for each chunk. Input and output may be the same array. */
    public void run(A input, Z output, Consumer<Chunk<I, O>> steps) {
        run(input, output, steps, Progress.NONE);
    }

    /** The same. Returns false if {@code progress} stopped the run; the items it was last told of are done. */
    public boolean run(A input, Z output, Consumer<Chunk<I, O>> steps, Progress progress) {
        return runHost(HostArray.ofArray(input), HostArray.ofArray(output), steps, progress);
    }

    /** The same between the remaining elements of NIO buffers, such as those of mapped files. */
    public boolean run(Buffer input, Buffer output, Consumer<Chunk<I, O>> steps, Progress progress) {
        return runHost(HostArray.ofBuffer(input), HostArray.ofBuffer(output), steps, progress);
    }

    static boolean drive(
            PipelineRef pipeline, HostArray input, HostArray output, Consumer<ChunkRef> steps, Progress progress) {
        try {
            for (long reported = 0; !Thread.currentThread().isInterrupted(); ) {
                ChunkRef chunk = pipeline.next(input, output);
                long done = pipeline.itemsDone();
                boolean goesOn = done == reported || progress.report(done, pipeline.itemsTotal());
                if (chunk == null || !goesOn) {
                    return chunk == null;
                }
                reported = done;
                steps.accept(chunk);
            }
            throw new CancellationException("pipeline: the thread was interrupted");
        } finally {
            pipeline.close();
            output.flush();
        }
    }

    private boolean runHost(HostArray input, HostArray output, Consumer<Chunk<I, O>> steps, Progress progress) {
        if (input.primitive != inputType.primitive || output.primitive != outputType.primitive) {
            throw new IllegalArgumentException("pipeline: the buffers must hold " + inputType + " and " + outputType
                    + "; view a ByteBuffer with asFloatBuffer or the like");
        }
        PipelineSpecRef spec =
                new PipelineSpecRef(inputType.code, outputType.code, inputPerItem, outputPerItem, itemsPerChunk);
        return drive(device.pipeline(spec), input, output, chunk -> steps.accept(typed(chunk)), progress);
    }

    private Chunk<I, O> typed(ChunkRef chunk) {
        return new Chunk<>(
                inputType.adopt(chunk.inputBuffer()), outputType.adopt(chunk.outputBuffer()),
                new DeviceStream(chunk.workStream()), chunk.getFirstItem(), chunk.getItems());
    }
}
