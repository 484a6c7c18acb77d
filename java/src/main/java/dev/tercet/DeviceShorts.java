package dev.tercet;

import java.nio.ShortBuffer;

/** Device memory of 16-bit integers. */
public final class DeviceShorts extends TypedBuffer<DeviceShorts, short[], ShortBuffer> {
    DeviceShorts(AnyBufferRef ref, ElementType<DeviceShorts> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(short value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(short value, DeviceStream stream) {
        ref.fillWith(element().putShort(value).array(), stream);
    }
}
