namespace Tercet;

/// <summary>How far a long run has come, in a pipeline's items or a device group's blocks.</summary>
/// <param name="Done">How many are finished.</param>
/// <param name="Total">How many there are.</param>
public readonly record struct WorkProgress(long Done, long Total);

/// <summary>One piece of a pipeline's work. Its buffers are (items, elements per item), or flat for single elements.</summary>
/// <param name="Input">The uploaded items, which may be overwritten.</param>
/// <param name="Output">What to fill.</param>
/// <param name="Stream">Where to queue the work.</param>
/// <param name="FirstItem">Where the chunk starts in the whole array.</param>
/// <param name="Items">How many items it holds.</param>
public sealed record Chunk<TIn, TOut>(
    DeviceBuffer<TIn> Input, DeviceBuffer<TOut> Output, DeviceStream Stream, long FirstItem, long Items)
    where TIn : unmanaged
    where TOut : unmanaged;

/// <summary>
/// Runs host arrays through a device, in chunks whose upload, compute and download overlap. A run holds four chunks of
/// device memory, whatever the size of the array.
/// </summary>
public sealed class Pipeline<TIn, TOut> where TIn : unmanaged where TOut : unmanaged
{
    private readonly DeviceRef _device;
    private readonly PipelineSpecRef _spec;

    internal Pipeline(DeviceRef device, PipelineSpecRef spec) => (_device, _spec) = (device, spec);

    /// <summary>
    /// Calls <paramref name="steps"/> on this thread for each chunk. Input and output may be the same array. After a
    /// cancellation, the items that <paramref name="progress"/> was last told of are in the output.
    /// </summary>
    public void Run(
        ReadOnlySpan<TIn> input,
        Span<TOut> output,
        Action<Chunk<TIn, TOut>> steps,
        IProgress<WorkProgress>? progress = null,
        CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(steps);
        PipelineLoop.Run(_device.Pipeline(_spec), input, output, Queue, progress, cancellationToken);

        void Queue(ChunkRef chunk) => steps(new(
            new(chunk.InputBuffer()), new(chunk.OutputBuffer()), new(chunk.WorkStream()), chunk.FirstItem, chunk.Items));
    }
}

internal static class PipelineLoop
{
    internal static unsafe void Run<TIn, TOut>(
        PipelineRef pipeline,
        ReadOnlySpan<TIn> input,
        Span<TOut> output,
        Action<ChunkRef>? steps,
        IProgress<WorkProgress>? progress,
        CancellationToken cancellationToken)
        where TIn : unmanaged
        where TOut : unmanaged
    {
        try
        {
            // The core expects the same addresses at every call.
            fixed (void* source = input, destination = output)
            {
                long reported = 0;
                while (true)
                {
                    cancellationToken.ThrowIfCancellationRequested();
                    ChunkRef? chunk = pipeline.Next(HostSpan.Of(input), HostSpan.Of<TOut>(output));
                    if (progress is not null && pipeline.ItemsDone() is long done && done > reported)
                    {
                        progress.Report(new WorkProgress(reported = done, pipeline.ItemsTotal()));
                    }

                    if (chunk is null)
                    {
                        return;
                    }

                    steps?.Invoke(chunk);
                }
            }
        }
        finally
        {
            pipeline.Close();
        }
    }
}
