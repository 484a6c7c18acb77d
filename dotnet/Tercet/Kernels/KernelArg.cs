using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Tercet;

/// <summary>The argument for a <c>local</c> pointer parameter of an OpenCL C kernel.</summary>
/// <param name="Bytes">The size of the array.</param>
public readonly record struct LocalMemory(long Bytes);

// tercet::KernelArg::Kind.
internal enum ArgumentKind : byte
{
    Null,
    Buffer,
    SignedInteger,
    UnsignedInteger,
    Floating,
    Bytes,
    Local,
}

/// <summary>One argument of a launch. Buffers and numbers convert to it; <c>default</c> is no argument at all.</summary>
public struct KernelArg
{
    private readonly ArgumentKind _kind;
    private readonly long _size;
    private object? _target; // A buffer's proxy, or a struct that does not fit in _value.
    private string? _name;
    private Value _value;

    private KernelArg(ArgumentKind kind, long size, long value = 0)
    {
        (IsGiven, _kind, _size) = (true, kind, size);
        _value[0] = value;
    }

    /// <summary>A null pointer.</summary>
    public static KernelArg Null => new(ArgumentKind.Null, 0);

    internal bool IsGiven { get; }

    internal readonly int Words => 2 + WordsFor(NameBytes) + (_kind == ArgumentKind.Bytes ? WordsFor((int)_size) : 1);

    private readonly int NameBytes => _name is null ? 0 : Encoding.UTF8.GetByteCount(_name);

    /// <summary>A buffer, or a null pointer.</summary>
    public static implicit operator KernelArg(DeviceBuffer? buffer) =>
        buffer is null ? Null : new(ArgumentKind.Buffer, 0, buffer.Ref.Pointer.Handle) { _target = buffer.Ref };

    /// <summary>An array in local memory.</summary>
    public static implicit operator KernelArg(LocalMemory local) => new(ArgumentKind.Local, local.Bytes);

    /// <summary>One byte: 1 or 0.</summary>
    public static implicit operator KernelArg(bool value) => new(ArgumentKind.UnsignedInteger, 1, value ? 1 : 0);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(sbyte value) => new(ArgumentKind.SignedInteger, sizeof(sbyte), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(short value) => new(ArgumentKind.SignedInteger, sizeof(short), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(int value) => new(ArgumentKind.SignedInteger, sizeof(int), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(long value) => new(ArgumentKind.SignedInteger, sizeof(long), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(byte value) => new(ArgumentKind.UnsignedInteger, sizeof(byte), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(ushort value) => new(ArgumentKind.UnsignedInteger, sizeof(ushort), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(uint value) => new(ArgumentKind.UnsignedInteger, sizeof(uint), value);

    /// <summary>A number, which converts to the parameter's type.</summary>
    public static implicit operator KernelArg(ulong value) => new(ArgumentKind.UnsignedInteger, sizeof(ulong), (long)value);

    /// <summary>A number, which converts to the parameter's floating type.</summary>
    public static implicit operator KernelArg(float value) => Floating(sizeof(float), value);

    /// <summary>A number, which converts to the parameter's floating type.</summary>
    public static implicit operator KernelArg(double value) => Floating(sizeof(double), value);

    /// <summary>A struct or vector, by value. Up to 32 bytes, this allocates nothing.</summary>
    public static KernelArg Of<T>(in T value) where T : unmanaged
    {
        ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(new ReadOnlySpan<T>(in value));
        var result = new KernelArg(ArgumentKind.Bytes, bytes.Length);
        if (!bytes.TryCopyTo(MemoryMarshal.AsBytes((Span<long>)result._value)))
        {
            result._target = bytes.ToArray();
        }

        return Element<T>.Type switch
        {
            <= ElementType.Int64 => new(ArgumentKind.SignedInteger, bytes.Length, SignExtend(result._value[0], bytes.Length)),
            <= ElementType.UInt64 => new(ArgumentKind.UnsignedInteger, bytes.Length, result._value[0]),
            ElementType.Float32 => MemoryMarshal.Read<float>(bytes),
            ElementType.Float64 => MemoryMarshal.Read<double>(bytes),
            _ => result,
        };
    }

    /// <summary>An argument given by its parameter's name. Named arguments follow those given by position.</summary>
    public static KernelArg Named(string name, KernelArg value)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        value._name = name;
        return value;
    }

    // Writes what tercet::glue::launch reads.
    internal readonly void WriteTo(Span<long> words)
    {
        int nameBytes = _name is null ? 0 : Encoding.UTF8.GetBytes(_name, MemoryMarshal.AsBytes(words[2..]));
        words[0] = (long)_kind | (long)nameBytes << 8;
        words[1] = _size;
        int start = 2 + WordsFor(nameBytes);
        if (_kind != ArgumentKind.Bytes)
        {
            words[start] = _value[0];
            return;
        }

        ReadOnlySpan<byte> bytes = _target as byte[] ?? MemoryMarshal.AsBytes((ReadOnlySpan<long>)_value)[..(int)_size];
        bytes.CopyTo(MemoryMarshal.AsBytes(words[start..]));
    }

    internal readonly void KeepAlive() => GC.KeepAlive(_target);

    private static KernelArg Floating(int size, double value) =>
        new(ArgumentKind.Floating, size, BitConverter.DoubleToInt64Bits(value));

    private static long SignExtend(long bits, int bytes) => bits << (64 - 8 * bytes) >> (64 - 8 * bytes);

    private static int WordsFor(int bytes) => (bytes + 7) / 8;

    [InlineArray(4)]
    private struct Value
    {
        private long _first;
    }
}
