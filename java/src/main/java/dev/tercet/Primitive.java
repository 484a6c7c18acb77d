package dev.tercet;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;

/** The numbers that arrays and NIO buffers hold, with the methods that those classes have but do not share. */
enum Primitive {
    BYTE(1, byte[].class, ByteBuffer.class),
    SHORT(2, short[].class, ShortBuffer.class),
    INT(4, int[].class, IntBuffer.class),
    LONG(8, long[].class, LongBuffer.class),
    FLOAT(4, float[].class, FloatBuffer.class),
    DOUBLE(8, double[].class, DoubleBuffer.class);

    private static final Primitive[] ALL = values();

    final int size;
    private final Class<?> arrayClass;
    private final Class<?> bufferClass;

    Primitive(int size, Class<?> arrayClass, Class<?> bufferClass) {
        this.size = size;
        this.arrayClass = arrayClass;
        this.bufferClass = bufferClass;
    }

    static Primitive of(Object arrayOrBuffer) {
        Objects.requireNonNull(arrayOrBuffer, "the array or buffer");
        for (Primitive primitive : ALL) {
            if (primitive.arrayClass.isInstance(arrayOrBuffer) || primitive.bufferClass.isInstance(arrayOrBuffer)) {
                return primitive;
            }
        }
        throw new IllegalArgumentException(arrayOrBuffer.getClass().getSimpleName() + " does not hold numbers");
    }

    Object newArray(int length) {
        return Array.newInstance(arrayClass.getComponentType(), length);
    }

    Buffer view(ByteBuffer memory) {
        ByteBuffer bytes = memory.slice().order(ByteOrder.nativeOrder());
        return switch (this) {
            case BYTE -> bytes;
            case SHORT -> bytes.asShortBuffer();
            case INT -> bytes.asIntBuffer();
            case LONG -> bytes.asLongBuffer();
            case FLOAT -> bytes.asFloatBuffer();
            case DOUBLE -> bytes.asDoubleBuffer();
        };
    }

    ByteOrder orderOf(Buffer buffer) {
        return switch (this) {
            case BYTE -> ByteOrder.nativeOrder();
            case SHORT -> ((ShortBuffer) buffer).order();
            case INT -> ((IntBuffer) buffer).order();
            case LONG -> ((LongBuffer) buffer).order();
            case FLOAT -> ((FloatBuffer) buffer).order();
            case DOUBLE -> ((DoubleBuffer) buffer).order();
        };
    }

    /** Both start at index 0 of the buffer. */
    void get(Buffer buffer, Object array) {
        switch (this) {
            case BYTE -> ((ByteBuffer) buffer).get(0, (byte[]) array);
            case SHORT -> ((ShortBuffer) buffer).get(0, (short[]) array);
            case INT -> ((IntBuffer) buffer).get(0, (int[]) array);
            case LONG -> ((LongBuffer) buffer).get(0, (long[]) array);
            case FLOAT -> ((FloatBuffer) buffer).get(0, (float[]) array);
            case DOUBLE -> ((DoubleBuffer) buffer).get(0, (double[]) array);
        }
    }

    void put(Buffer buffer, Object array) {
        switch (this) {
            case BYTE -> ((ByteBuffer) buffer).put(0, (byte[]) array);
            case SHORT -> ((ShortBuffer) buffer).put(0, (short[]) array);
            case INT -> ((IntBuffer) buffer).put(0, (int[]) array);
            case LONG -> ((LongBuffer) buffer).put(0, (long[]) array);
            case FLOAT -> ((FloatBuffer) buffer).put(0, (float[]) array);
            case DOUBLE -> ((DoubleBuffer) buffer).put(0, (double[]) array);
        }
    }
}
