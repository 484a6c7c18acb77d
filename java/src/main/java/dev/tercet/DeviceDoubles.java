package dev.tercet;

import java.nio.DoubleBuffer;

/** Device memory of doubles. */
public final class DeviceDoubles extends TypedBuffer<DeviceDoubles, double[], DoubleBuffer> {
    DeviceDoubles(AnyBufferRef ref, ElementType<DeviceDoubles> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(double value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(double value, DeviceStream stream) {
        ref.fillWith(element().putDouble(value).array(), stream);
    }
}
