using System.Numerics;

namespace Tercet;

/// <summary>How an .npz file stores its arrays.</summary>
public enum Compression
{
    /// <summary>As NumPy's <c>savez</c> does.</summary>
    None,

    /// <summary>As NumPy's <c>savez_compressed</c> does.</summary>
    Deflate,
}

/// <summary>A file cannot be read or written, or does not hold what was asked for.</summary>
public sealed class FileException : TercetException
{
    internal FileException(string message) : base(message) { }
}

/// <summary>
/// Buffers to and from files, through a few megabytes of host memory. A save waits for its stream, and replaces the old
/// file only once the new one is whole.
/// </summary>
public static class BufferFiles
{
    private const long AnyElement = 0;

    /// <summary>Saves the elements' bytes and nothing else.</summary>
    public static void SaveRaw(DeviceBuffer input, string path, DeviceStream? stream = null) =>
        Native.SaveRaw(input, path, stream);

    /// <summary>Saves a NumPy array.</summary>
    public static void SaveNpy(DeviceBuffer input, string path, DeviceStream? stream = null) =>
        Native.SaveNpy(input, path, stream);

    /// <summary>Saves several named NumPy arrays in one file.</summary>
    public static void SaveNpz(
        IEnumerable<(string Name, DeviceBuffer Buffer)> inputs, string path, Compression compression = Compression.None,
        DeviceStream? stream = null)
    {
        Library.Load();
        var list = new NamedBufferList();
        try
        {
            foreach ((string name, DeviceBuffer buffer) in NotNull(inputs))
            {
                list.Add(name, buffer);
            }

            Native.SaveNpz(list, path, compression, stream);
        }
        finally
        {
            list.Clear();
        }
    }

    /// <summary>
    /// Writes one line for each index of the buffers' first axis. Further axes, and complex numbers' parts, take further
    /// columns. A number has the fewest digits that read back as the same value.
    /// </summary>
    public static void SaveText(
        IEnumerable<DeviceBuffer> columns, string path, string separator = " ", DeviceStream? stream = null)
    {
        Library.Load();
        DeviceBuffer[] held = [.. NotNull(columns)];
        Native.SaveText(Layout.Addresses(held), path, separator, stream);
        GC.KeepAlive(held);
    }

    /// <summary>A flat buffer of the whole file.</summary>
    public static DeviceBuffer<T> LoadRaw<T>(Device device, string path, DeviceStream? stream = null) where T : unmanaged =>
        new(Native.LoadRaw(NotNull(device).Ref, path, Element<T>.Code, stream));

    /// <summary>The array, with its shape. It must be of this type.</summary>
    public static DeviceBuffer<T> LoadNpy<T>(Device device, string path, DeviceStream? stream = null) where T : unmanaged =>
        new(Native.LoadNpy(NotNull(device).Ref, path, Element<T>.Code, stream));

    /// <summary>The array, as a <see cref="DeviceBuffer{T}"/> of whatever type it has.</summary>
    public static DeviceBuffer LoadNpy(Device device, string path, DeviceStream? stream = null) =>
        Adopt(Native.LoadNpy(NotNull(device).Ref, path, AnyElement, stream));

    /// <summary>The named array, with its shape. It must be of this type.</summary>
    public static DeviceBuffer<T> LoadNpz<T>(Device device, string path, string name, DeviceStream? stream = null)
        where T : unmanaged => new(Native.LoadNpz(NotNull(device).Ref, path, name, Element<T>.Code, stream));

    /// <summary>The named array, as a <see cref="DeviceBuffer{T}"/> of whatever type it has.</summary>
    public static DeviceBuffer LoadNpz(Device device, string path, string name, DeviceStream? stream = null) =>
        Adopt(Native.LoadNpz(NotNull(device).Ref, path, name, AnyElement, stream));

    /// <summary>The names of the arrays in an .npz file, in its order.</summary>
    public static IReadOnlyList<string> NpzNames(string path)
    {
        Library.Load();
        StringList names = Native.NpzNames(path);
        return ListOf(names.Size(), names.At);
    }

    private static DeviceBuffer Adopt(AnyBufferRef native) => (ElementType)native.TypeNumber() switch
    {
        ElementType.Int8 => new DeviceBuffer<sbyte>(native),
        ElementType.Int16 => new DeviceBuffer<short>(native),
        ElementType.Int32 => new DeviceBuffer<int>(native),
        ElementType.Int64 => new DeviceBuffer<long>(native),
        ElementType.UInt8 => new DeviceBuffer<byte>(native),
        ElementType.UInt16 => new DeviceBuffer<ushort>(native),
        ElementType.UInt32 => new DeviceBuffer<uint>(native),
        ElementType.UInt64 => new DeviceBuffer<ulong>(native),
        ElementType.Float32 => new DeviceBuffer<float>(native),
        ElementType.Float64 => new DeviceBuffer<double>(native),
        ElementType.Complex64 => new DeviceBuffer<ComplexF>(native),
        _ => new DeviceBuffer<Complex>(native),
    };
}
