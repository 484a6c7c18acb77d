package dev.tercet;

import java.util.function.BiFunction;

/**
 * What one element of a buffer is. An unsigned type shares its buffer class, and its bits, with the signed one.
 *
 * @param <B> the class of a buffer of this type
 */
public final class ElementType<B extends DeviceBuffer> {
    /** {@code char} in OpenCL C. */
    public static final ElementType<DeviceBytes> INT8 =
            new ElementType<>(0, "int8", Primitive.BYTE, 1, DeviceBytes::new);

    /** {@code short}. */
    public static final ElementType<DeviceShorts> INT16 =
            new ElementType<>(1, "int16", Primitive.SHORT, 1, DeviceShorts::new);

    /** {@code int}. */
    public static final ElementType<DeviceInts> INT32 =
            new ElementType<>(2, "int32", Primitive.INT, 1, DeviceInts::new);

    /** {@code long}. */
    public static final ElementType<DeviceLongs> INT64 =
            new ElementType<>(3, "int64", Primitive.LONG, 1, DeviceLongs::new);

    /** {@code uchar}. */
    public static final ElementType<DeviceBytes> UINT8 =
            new ElementType<>(4, "uint8", Primitive.BYTE, 1, DeviceBytes::new);

    /** {@code ushort}. */
    public static final ElementType<DeviceShorts> UINT16 =
            new ElementType<>(5, "uint16", Primitive.SHORT, 1, DeviceShorts::new);

    /** {@code uint}. */
    public static final ElementType<DeviceInts> UINT32 =
            new ElementType<>(6, "uint32", Primitive.INT, 1, DeviceInts::new);

    /** {@code ulong}. */
    public static final ElementType<DeviceLongs> UINT64 =
            new ElementType<>(7, "uint64", Primitive.LONG, 1, DeviceLongs::new);

    /** {@code float}. */
    public static final ElementType<DeviceFloats> FLOAT32 =
            new ElementType<>(8, "float32", Primitive.FLOAT, 1, DeviceFloats::new);

    /** {@code double}. */
    public static final ElementType<DeviceDoubles> FLOAT64 =
            new ElementType<>(9, "float64", Primitive.DOUBLE, 1, DeviceDoubles::new);

    /** Two floats: the real part, then the imaginary. */
    public static final ElementType<DeviceComplexFloats> COMPLEX64 =
            new ElementType<>(10, "complex64", Primitive.FLOAT, 2, DeviceComplexFloats::new);

    /** Two doubles: the real part, then the imaginary. */
    public static final ElementType<DeviceComplexDoubles> COMPLEX128 =
            new ElementType<>(11, "complex128", Primitive.DOUBLE, 2, DeviceComplexDoubles::new);

    /** What tercet::glue::unpack_element reads. */
    final long code;
    final Primitive primitive;
    private final String name;
    private final int size;
    private final BiFunction<AnyBufferRef, ElementType<B>, B> constructor;

    private ElementType(
            int number, String name, Primitive primitive, int parts,
            BiFunction<AnyBufferRef, ElementType<B>, B> constructor) {
        this.name = name;
        this.primitive = primitive;
        this.constructor = constructor;
        size = parts * primitive.size;
        code = number | (long) size << 8 | (long) size << 32;
    }

    /** The bytes in one element. */
    public int size() {
        return size;
    }

    /** Such as "float32". */
    @Override
    public String toString() {
        return name;
    }

    B adopt(AnyBufferRef ref) {
        return constructor.apply(ref, this);
    }
}
