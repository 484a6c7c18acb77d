using System.Diagnostics.CodeAnalysis;

namespace Tercet;

/// <summary>A buffer as the driver knows it.</summary>
/// <param name="Handle">A <c>CUdeviceptr</c>, a <c>cl_mem</c>, or on the emulator a host address.</param>
/// <param name="Offset">Bytes into a <c>cl_mem</c>. An address already includes it.</param>
public readonly record struct NativeBuffer(nint Handle, long Offset = 0);

/// <summary>Device memory of any element type. Views share memory, nest, never copy, and need no disposing.</summary>
[SuppressMessage("Usage", "CA1816", Justification = "No subclass has a finalizer.")]
public abstract class DeviceBuffer : IDisposable
{
    private long[]? _shape;

    private protected DeviceBuffer(AnyBufferRef native) => Ref = native;

    /// <summary>The lengths of the axes, slowest first.</summary>
    public ReadOnlySpan<long> Shape => _shape ??= Ref.Shape();

    /// <summary>The number of elements.</summary>
    public long Length => Ref.Size();

    /// <summary>The number of bytes.</summary>
    public long SizeInBytes => Ref.SizeInBytes();

    /// <summary>The driver's own handle, valid until this buffer is disposed or collected.</summary>
    public NativeBuffer NativeHandle
    {
        get
        {
            NativeBufferRef native = Ref.NativeHandle();
            return new NativeBuffer(native.Handle, native.Offset);
        }
    }

    internal AnyBufferRef Ref { get; }

    /// <summary>A view of the same bytes as <typeparamref name="TNew"/>; with no shape, as many as fit.</summary>
    public DeviceBuffer<TNew> Cast<TNew>(params long[] shape) where TNew : unmanaged =>
        NotNull(shape).Length == 0 ? new(Ref.Cast(Element<TNew>.Code)) : CastAt<TNew>(0, shape);

    /// <summary>A view from <paramref name="offset"/> on, which counts elements of the new type.</summary>
    public DeviceBuffer<TNew> CastAt<TNew>(long offset, params long[] shape) where TNew : unmanaged =>
        new(Ref.CastAt(offset, Element<TNew>.Code, NotNull(shape)));

    /// <summary>
    /// Frees the memory once queued work is done, and makes its views unusable. Disposing a view closes that view alone.
    /// </summary>
    public void Dispose() => Ref.Close();
}
