using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tercet.Interop;

// tercet::ElementType.
internal enum ElementType
{
    Int8,
    Int16,
    Int32,
    Int64,
    UInt8,
    UInt16,
    UInt32,
    UInt64,
    Float32,
    Float64,
    Complex64,
    Complex128,
    Opaque,
}

internal static class Element<T> where T : unmanaged
{
    internal static readonly ElementType Type = Classify();

    // What tercet::glue::unpack_element reads.
    internal static readonly long Code = (long)Type | (long)Alignment() << 8 | (long)Unsafe.SizeOf<T>() << 32;

    // An enum has the type code of its underlying type.
    private static ElementType Classify() => System.Type.GetTypeCode(typeof(T)) switch
    {
        TypeCode.SByte => ElementType.Int8,
        TypeCode.Int16 => ElementType.Int16,
        TypeCode.Int32 => ElementType.Int32,
        TypeCode.Int64 => ElementType.Int64,
        TypeCode.Byte or TypeCode.Boolean => ElementType.UInt8,
        TypeCode.UInt16 or TypeCode.Char => ElementType.UInt16,
        TypeCode.UInt32 => ElementType.UInt32,
        TypeCode.UInt64 => ElementType.UInt64,
        TypeCode.Single => ElementType.Float32,
        TypeCode.Double => ElementType.Float64,
        _ when typeof(T) == typeof(nint) => ElementType.Int64,
        _ when typeof(T) == typeof(nuint) => ElementType.UInt64,
        _ when typeof(T) == typeof(ComplexF) => ElementType.Complex64,
        _ when typeof(T) == typeof(Complex) => ElementType.Complex128,
        _ => ElementType.Opaque,
    };

    private static int Alignment()
    {
        if (Type != ElementType.Opaque)
        {
            return Unsafe.SizeOf<T>();
        }

        Probe probe = default;
        return (int)Unsafe.ByteOffset(ref probe.First, ref Unsafe.As<T, byte>(ref probe.Second));
    }

    [StructLayout(LayoutKind.Sequential)]
    private struct Probe
    {
        internal byte First;
        internal T Second;
    }
}
