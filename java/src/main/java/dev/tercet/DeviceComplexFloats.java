package dev.tercet;

import java.nio.FloatBuffer;

/** Device memory of complex floats, which an array holds as real and imaginary parts in turn. */
public final class DeviceComplexFloats extends TypedBuffer<DeviceComplexFloats, float[], FloatBuffer> {
    DeviceComplexFloats(AnyBufferRef ref, ElementType<DeviceComplexFloats> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(float real, float imaginary) {
        fill(real, imaginary, null);
    }

    /** The same on a stream. */
    public void fill(float real, float imaginary, DeviceStream stream) {
        ref.fillWith(element().putFloat(real).putFloat(imaginary).array(), stream);
    }
}
