package dev.tercet;

import java.nio.LongBuffer;

/** Device memory of 64-bit integers. */
public final class DeviceLongs extends TypedBuffer<DeviceLongs, long[], LongBuffer> {
    DeviceLongs(AnyBufferRef ref, ElementType<DeviceLongs> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(long value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(long value, DeviceStream stream) {
        ref.fillWith(element().putLong(value).array(), stream);
    }
}
