using Tercet;

internal static class Rows
{
    // Each gives null for work that is not its own.
    private static readonly Func<string, Device, long, Action?>[] Topics =
    [
        ArrayRows.Prepare,
        BlasRows.Prepare,
        CoreRows.Prepare,
        LayoutRows.Prepare,
        SweepRows.Prepare,
    ];

    internal static Action Prepare(string work, Device gpu, long size) =>
        Topics.Select(prepare => prepare(work, gpu, size)).FirstOrDefault(action => action is not null)
        ?? throw new ArgumentException($"unknown work: {work}");

    /// <summary>Zeros, at the row's offset into an allocation.</summary>
    internal static DeviceBuffer<T> View<T>(this Device gpu, params long[] shape) where T : unmanaged
    {
        long count = shape.Aggregate((product, length) => product * length);
        return gpu.Allocate<T>(count + Baseline.Offset()).CastAt<T>(Baseline.Offset(), shape);
    }

    internal static Action With<T>(T buffers, Action<T> work) => () => work(buffers);
}
