package dev.tercet;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** The value of a kernel's struct or vector, laid out as its compiler lays it out. */
public final class Struct {
    final byte[] bytes;
    private final int alignment;

    private Struct(byte[] bytes, int alignment) {
        this.bytes = bytes;
        this.alignment = alignment;
    }

    /** Starts a struct whose fields are each aligned to their size. */
    public static Builder builder() {
        return new Builder(false);
    }

    /** Starts a struct with no padding, as {@code __attribute__((packed))} declares. */
    public static Builder packedBuilder() {
        return new Builder(true);
    }

    /** The bytes of an array of structs. A buffer of bytes fits a pointer to any struct. */
    public static byte[] toBytes(List<Struct> structs) {
        int size = structs.isEmpty() ? 0 : structs.get(0).size();
        ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(size, structs.size()));
        for (Struct struct : structs) {
            if (struct.size() != size) {
                throw new IllegalArgumentException(
                        "struct array: the structs have " + size + " and " + struct.size() + " bytes, not one size");
            }
            all.put(struct.bytes);
        }
        return all.array();
    }

    /** Its bytes, padding included. */
    public int size() {
        return bytes.length;
    }

    /** Takes the fields in their order. Several values at once are an array field. */
    public static final class Builder {
        private final boolean packed;
        private byte[] bytes = {};
        private int alignment = 1;

        private Builder(boolean packed) {
            this.packed = packed;
        }

        /** Adds {@code char}, {@code uchar} or {@code bool}. */
        public Builder addByte(byte... values) {
            return add(values, 1);
        }

        /** Adds {@code short} or {@code ushort}. */
        public Builder addShort(short... values) {
            return add(values, Short.BYTES);
        }

        /** Adds {@code int} or {@code uint}. */
        public Builder addInt(int... values) {
            return add(values, Integer.BYTES);
        }

        /** Adds {@code long} or {@code ulong}. */
        public Builder addLong(long... values) {
            return add(values, Long.BYTES);
        }

        /** Adds {@code float}. */
        public Builder addFloat(float... values) {
            return add(values, Float.BYTES);
        }

        /** Adds {@code double}. */
        public Builder addDouble(double... values) {
            return add(values, Double.BYTES);
        }

        /** Adds a nested struct. */
        public Builder addStruct(Struct struct) {
            return add(struct.bytes, struct.alignment);
        }

        /** Aligns the next field, as a vector needs: {@code align(16).addFloat(x, y, z, w)} is a {@code float4}. */
        public Builder align(int multiple) {
            if (Integer.bitCount(multiple) != 1 || multiple < 0) {
                throw new IllegalArgumentException("struct: the alignment " + multiple + " is not a power of two");
            }
            alignment = Math.max(alignment, multiple);
            bytes = padded(multiple);
            return this;
        }

        /** The struct of the fields so far. */
        public Struct build() {
            return new Struct(padded(alignment), alignment);
        }

        private Builder add(Object array, int natural) {
            HostArray field = HostArray.ofArray(array);
            int start = align(packed ? 1 : natural).bytes.length;
            bytes = Arrays.copyOf(bytes, Math.toIntExact(start + field.bytes));
            field.primitive.put(field.primitive.view(ByteBuffer.wrap(bytes).position(start)), array);
            return this;
        }

        private byte[] padded(int multiple) {
            return Arrays.copyOf(bytes, (bytes.length + multiple - 1) & -multiple);
        }
    }
}
