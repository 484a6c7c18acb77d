namespace Tercet;

/// <summary>
/// Device memory of <typeparamref name="T"/>. A copy's destination may be longer than its source, never shorter. A copy
/// from or to ordinary memory has finished with that memory when it returns.
/// </summary>
public sealed class DeviceBuffer<T> : DeviceBuffer where T : unmanaged
{
    internal DeviceBuffer(AnyBufferRef native) : base(native) { }

    /// <summary>A flat view of <paramref name="count"/> elements from <paramref name="offset"/> on.</summary>
    public DeviceBuffer<T> Slice(long offset, long count) => new(Ref.Slice(offset, count));

    /// <summary>A view of the same elements in another shape.</summary>
    public DeviceBuffer<T> Reshape(params long[] shape) => new(Ref.Reshape(NotNull(shape)));

    /// <summary>Sets every element.</summary>
    public void Fill(T value, DeviceStream? stream = null) =>
        Ref.FillWith(HostSpan.Of(new ReadOnlySpan<T>(in value)), stream);

    /// <summary>Waits for the stream, and returns the elements in a new array.</summary>
    public T[] Download(DeviceStream? stream = null)
    {
        long length = Length;
        if (length > Array.MaxLength)
        {
            throw new InvalidOperationException($"download: {length} elements do not fit in an array; download slices");
        }

        T[] result = GC.AllocateUninitializedArray<T>((int)length);
        CopyTo(result, stream);
        return result;
    }

    /// <summary>Copies from ordinary memory.</summary>
    public void CopyFrom(ReadOnlySpan<T> source, DeviceStream? stream = null) =>
        Ref.CopyFrom(HostSpan.Of(source), stream);

    /// <inheritdoc cref="CopyFrom(ReadOnlySpan{T}, DeviceStream?)"/>
    public void CopyFrom(T[] source, DeviceStream? stream = null) =>
        Ref.CopyFrom(HostSpan.OfArray<T>(NotNull(source)), stream);

    /// <inheritdoc cref="CopyFrom(ReadOnlySpan{T}, DeviceStream?)"/>
    public void CopyFrom(T[,] source, DeviceStream? stream = null) =>
        Ref.CopyFrom(HostSpan.OfArray<T>(NotNull(source)), stream);

    /// <inheritdoc cref="CopyFrom(ReadOnlySpan{T}, DeviceStream?)"/>
    public void CopyFrom(T[,,] source, DeviceStream? stream = null) =>
        Ref.CopyFrom(HostSpan.OfArray<T>(NotNull(source)), stream);

    /// <summary>Waits for the stream, and copies to ordinary memory.</summary>
    public void CopyTo(Span<T> destination, DeviceStream? stream = null) =>
        Ref.CopyTo(HostSpan.Of<T>(destination), stream);

    /// <inheritdoc cref="CopyTo(Span{T}, DeviceStream?)"/>
    public void CopyTo(T[] destination, DeviceStream? stream = null) =>
        Ref.CopyTo(HostSpan.OfArray<T>(NotNull(destination)), stream);

    /// <inheritdoc cref="CopyTo(Span{T}, DeviceStream?)"/>
    public void CopyTo(T[,] destination, DeviceStream? stream = null) =>
        Ref.CopyTo(HostSpan.OfArray<T>(NotNull(destination)), stream);

    /// <inheritdoc cref="CopyTo(Span{T}, DeviceStream?)"/>
    public void CopyTo(T[,,] destination, DeviceStream? stream = null) =>
        Ref.CopyTo(HostSpan.OfArray<T>(NotNull(destination)), stream);

    /// <summary>Copies to a buffer that may overlap this one or be on another device. The stream is this device's.</summary>
    public void CopyTo(DeviceBuffer<T> destination, DeviceStream? stream = null) => Ref.CopyTo(destination, stream);

    /// <summary>Queues a copy and returns: leave the pinned memory alone until the stream has passed it.</summary>
    public void CopyFromAsync(PinnedBuffer<T> source, DeviceStream? stream = null) => Ref.CopyFromAsync(source, stream);

    /// <inheritdoc cref="CopyFromAsync"/>
    public void CopyToAsync(PinnedBuffer<T> destination, DeviceStream? stream = null) =>
        Ref.CopyToAsync(destination, stream);

    /// <summary>Copies a box from ordinary memory of the given shape.</summary>
    public void CopyRegionFrom(
        ReadOnlySpan<T> source, ReadOnlySpan<long> sourceShape, Region region, DeviceStream? stream = null) =>
        Ref.CopyRegionFrom(HostSpan.Of(source), sourceShape, NotNull(region).Ref, stream);

    /// <summary>Waits for the stream, and copies a box to ordinary memory of the given shape.</summary>
    public void CopyRegionTo(
        Span<T> destination, ReadOnlySpan<long> destinationShape, Region region, DeviceStream? stream = null) =>
        Ref.CopyRegionTo(HostSpan.Of<T>(destination), destinationShape, NotNull(region).Ref, stream);

    /// <summary>Copies a box to another buffer.</summary>
    public void CopyRegionTo(DeviceBuffer<T> destination, Region region, DeviceStream? stream = null) =>
        Ref.CopyRegionTo(destination, NotNull(region).Ref, stream);
}
