namespace Tercet;

public sealed partial class Device
{
    /// <summary>The memory that the device holds now.</summary>
    public MemoryUsage MemoryUsage
    {
        get
        {
            MemoryUsageRef usage = Ref.MemoryUsage();
            return new MemoryUsage(usage.InUseBytes, usage.ReservedBytes, usage.StagingBytes);
        }
    }

    /// <summary>A buffer of zeros, ready for use on every stream. A shape is slowest axis first.</summary>
    public DeviceBuffer<T> Allocate<T>(ReadOnlySpan<long> shape, DeviceStream? stream = null) where T : unmanaged =>
        new(Ref.Allocate(Element<T>.Code, shape, stream));

    /// <inheritdoc cref="Allocate{T}(ReadOnlySpan{long}, DeviceStream?)"/>
    public DeviceBuffer<T> Allocate<T>(long length, DeviceStream? stream = null) where T : unmanaged =>
        Allocate<T>([length], stream);

    /// <inheritdoc cref="Allocate{T}(ReadOnlySpan{long}, DeviceStream?)"/>
    public DeviceBuffer<T> Allocate<T>(params long[] shape) where T : unmanaged => Allocate<T>(NotNull(shape), null);

    /// <summary>A buffer that holds whatever its memory last held.</summary>
    public DeviceBuffer<T> AllocateUninitialized<T>(ReadOnlySpan<long> shape, DeviceStream? stream = null)
        where T : unmanaged => new(Ref.AllocateUninitialized(Element<T>.Code, shape, stream));

    /// <inheritdoc cref="AllocateUninitialized{T}(ReadOnlySpan{long}, DeviceStream?)"/>
    public DeviceBuffer<T> AllocateUninitialized<T>(long length, DeviceStream? stream = null) where T : unmanaged =>
        AllocateUninitialized<T>([length], stream);

    /// <inheritdoc cref="AllocateUninitialized{T}(ReadOnlySpan{long}, DeviceStream?)"/>
    public DeviceBuffer<T> AllocateUninitialized<T>(params long[] shape) where T : unmanaged =>
        AllocateUninitialized<T>(NotNull(shape), null);

    /// <summary>A new buffer with the elements and the shape of <paramref name="source"/>.</summary>
    public DeviceBuffer<T> Upload<T>(ReadOnlySpan<T> source, DeviceStream? stream = null) where T : unmanaged =>
        new(Ref.Upload(Element<T>.Code, [source.Length], HostSpan.Of(source), stream));

    /// <inheritdoc cref="Upload{T}(ReadOnlySpan{T}, DeviceStream?)"/>
    public DeviceBuffer<T> Upload<T>(Span<T> source, DeviceStream? stream = null) where T : unmanaged =>
        Upload((ReadOnlySpan<T>)source, stream);

    /// <inheritdoc cref="Upload{T}(ReadOnlySpan{T}, DeviceStream?)"/>
    public DeviceBuffer<T> Upload<T>(T[] source, DeviceStream? stream = null) where T : unmanaged =>
        UploadArray<T>(source, stream);

    /// <inheritdoc cref="Upload{T}(ReadOnlySpan{T}, DeviceStream?)"/>
    public DeviceBuffer<T> Upload<T>(T[,] source, DeviceStream? stream = null) where T : unmanaged =>
        UploadArray<T>(source, stream);

    /// <inheritdoc cref="Upload{T}(ReadOnlySpan{T}, DeviceStream?)"/>
    public DeviceBuffer<T> Upload<T>(T[,,] source, DeviceStream? stream = null) where T : unmanaged =>
        UploadArray<T>(source, stream);

    /// <summary>Page-locked host memory, zeroed.</summary>
    public PinnedBuffer<T> AllocatePinned<T>(int count) where T : unmanaged => PinnedBuffer<T>.Allocate(Ref, count);

    /// <summary>Device memory that the caller keeps alive until the work queued with it is done.</summary>
    public DeviceBuffer<T> Wrap<T>(NativeBuffer native, params long[] shape) where T : unmanaged =>
        new(Ref.Wrap(new NativeBufferRef { Handle = native.Handle, Offset = native.Offset }, Element<T>.Code, NotNull(shape)));

    private DeviceBuffer<T> UploadArray<T>(Array source, DeviceStream? stream) where T : unmanaged
    {
        Span<long> shape = stackalloc long[NotNull(source).Rank];
        for (int axis = 0; axis < shape.Length; axis++)
        {
            shape[axis] = source.GetLongLength(axis);
        }

        return new(Ref.Upload(Element<T>.Code, shape, HostSpan.OfArray<T>(source), stream));
    }
}
