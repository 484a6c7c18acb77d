package dev.tercet;

import java.nio.FloatBuffer;

/** Device memory of floats. */
public final class DeviceFloats extends TypedBuffer<DeviceFloats, float[], FloatBuffer> {
    DeviceFloats(AnyBufferRef ref, ElementType<DeviceFloats> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(float value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(float value, DeviceStream stream) {
        ref.fillWith(element().putFloat(value).array(), stream);
    }
}
