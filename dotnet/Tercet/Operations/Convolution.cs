namespace Tercet;

/// <summary>How much to keep along an axis on which the signal has n elements and the kernel k.</summary>
public enum ConvolutionMode
{
    /// <summary>All n + k - 1.</summary>
    Full,

    /// <summary>The n in the middle.</summary>
    Same,

    /// <summary>The n - k + 1 for which the kernel lies within the signal.</summary>
    Valid,
}

/// <summary>A linear convolution by FFT. A signal with more axes than the kernel is a batch along its first ones.</summary>
public sealed class Convolution<T> : IDisposable where T : unmanaged
{
    private readonly ConvolutionRef _ref;

    internal Convolution(ConvolutionRef native) => _ref = native;

    /// <summary>The shape of the result.</summary>
    public ReadOnlySpan<long> OutputShape => _ref.OutputShape();

    /// <summary>Queues the convolution. A flat buffer may be longer than needed; a shaped one must match.</summary>
    public void Run(DeviceBuffer<T> signal, DeviceBuffer<T> kernel, DeviceBuffer<T> output, DeviceStream? stream = null) =>
        _ref.Run(signal, kernel, output, stream);

    /// <summary>Frees the plan once queued work is done.</summary>
    public void Dispose() => _ref.Close();
}
