/// <summary>Work that is timed to its end, and numbers by which the two libraries' results are compared.</summary>
internal sealed record Run(Action Work, Func<float[]> Result);

/// <summary>One job, written for each library. Kernels, plans and buffers are made before the clock starts.</summary>
internal interface IJob
{
    string Name { get; }

    Run With(TercetSide side);

    Run With(IlgpuSide side);
}

/// <summary>Owns what a run needs.</summary>
internal abstract class Side : IDisposable
{
    private readonly Stack<IDisposable> _owned = new();

    internal T Own<T>(T handle) where T : IDisposable
    {
        _owned.Push(handle);
        return handle;
    }

    public void Dispose()
    {
        while (_owned.TryPop(out IDisposable? handle))
        {
            handle.Dispose();
        }
    }
}

/// <summary>An application's array on the host, and its buffer on the device.</summary>
internal sealed record Mirror<TBuffer>(TBuffer Buffer, Action Upload, Action Download, Func<float[]> Read);

internal sealed class TercetSide(Tercet.Device gpu, bool isPinned) : Side
{
    internal Tercet.Device Gpu => gpu;

    internal bool IsPinned => isPinned;

    internal DeviceBuffer<T> Allocate<T>(params long[] shape) where T : unmanaged => Own(gpu.Allocate<T>(shape));

    internal Mirror<DeviceBuffer<float>> Mirror(float[] array, params long[] shape)
    {
        var buffer = Allocate<float>(shape);
        if (!isPinned)
        {
            return new(buffer, () => buffer.CopyFrom(array), () => buffer.CopyTo(array), () => array);
        }

        var pinned = Own(gpu.AllocatePinned<float>(array.Length));
        array.CopyTo(pinned.Span);
        return new(buffer, () => buffer.CopyFromAsync(pinned), () => buffer.CopyToAsync(pinned), pinned.Memory.ToArray);
    }
}

internal sealed class IlgpuSide(Accelerator gpu, bool isPinned) : Side
{
    internal Accelerator Gpu => gpu;

    internal AcceleratorStream Stream => gpu.DefaultStream;

    internal ArrayView<T> Allocate<T>(long count) where T : unmanaged => Own(gpu.Allocate1D<T>(count)).View;

    internal Mirror<ArrayView<float>> Mirror(float[] array)
    {
        var view = Allocate<float>(array.Length);
        if (!isPinned)
        {
            return new(view, () => view.CopyFromCPU(array), () => view.CopyToCPU(array), () => array);
        }

        var pinned = Own(gpu.AllocatePageLocked1D<float>(array.Length));
        array.CopyTo(pinned.Span);
        return new(
            view, () => view.CopyFromPageLockedAsync(Stream, pinned), () => view.CopyToPageLockedAsync(Stream, pinned),
            () => pinned.Span.ToArray());
    }

    /// <summary>A reduction whose result is brought to the host.</summary>
    internal Func<ArrayView<float>, float> Reduction<TOperation>()
        where TOperation : struct, IScanReduceOperation<float>
    {
        var reduce = gpu.CreateReduction<float, Dense, TOperation>();
        var result = Allocate<float>(1);
        return view =>
        {
            reduce(Stream, view, result);
            return Read(result);
        };
    }

    internal T Read<T>(ArrayView<T> view) where T : unmanaged
    {
        T value = default;
        view.CopyToCPU(Stream, ref value, 1);
        return value;
    }

    internal CuFFTPlan Plan(CuFFTType type, int length, int batch = 1, bool isSquare = false)
    {
        var cufft = new CuFFT();
        CuFFTPlan? plan;
        CuFFTException.ThrowIfFailed(
            isSquare ? cufft.Plan2D(out plan, length, length, type) : cufft.Plan1D(out plan, length, type, batch));
        Own(plan!).SetStream((CudaStream)Stream);
        return plan!;
    }
}

internal static class Data
{
    /// <summary>Uniform in [0, 1), and the same on every call.</summary>
    internal static float[] Noise(int count)
    {
        var values = new float[count];
        ulong state = 1;
        foreach (ref float value in values.AsSpan())
        {
            state = state * 6364136223846793005 + 1442695040888963407;
            value = (state >> 40) / (float)(1 << 24);
        }

        return values;
    }
}
