package dev.tercet;

import java.nio.DoubleBuffer;

/** Device memory of complex doubles, which an array holds as real and imaginary parts in turn. */
public final class DeviceComplexDoubles extends TypedBuffer<DeviceComplexDoubles, double[], DoubleBuffer> {
    DeviceComplexDoubles(AnyBufferRef ref, ElementType<DeviceComplexDoubles> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(double real, double imaginary) {
        fill(real, imaginary, null);
    }

    /** The same on a stream. */
    public void fill(double real, double imaginary, DeviceStream stream) {
        ref.fillWith(element().putDouble(real).putDouble(imaginary).array(), stream);
    }
}
