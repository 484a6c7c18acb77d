package dev.tercet;

import java.nio.IntBuffer;

/** Device memory of 32-bit integers. */
public final class DeviceInts extends TypedBuffer<DeviceInts, int[], IntBuffer> {
    DeviceInts(AnyBufferRef ref, ElementType<DeviceInts> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(int value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(int value, DeviceStream stream) {
        ref.fillWith(element().putInt(value).array(), stream);
    }
}
