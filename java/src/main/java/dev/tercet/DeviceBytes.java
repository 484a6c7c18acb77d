package dev.tercet;

import java.nio.ByteBuffer;

/** Device memory of 8-bit integers, or of structs. */
public final class DeviceBytes extends TypedBuffer<DeviceBytes, byte[], ByteBuffer> {
    DeviceBytes(AnyBufferRef ref, ElementType<DeviceBytes> type) {
        super(ref, type);
    }

    /** Sets every element. */
    public void fill(byte value) {
        fill(value, null);
    }

    /** The same on a stream. */
    public void fill(byte value, DeviceStream stream) {
        ref.fillWith(element().put(value).array(), stream);
    }
}
