package dev.tercet;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteOrder;
import java.util.Objects;

/** Bytes of a heap array or a direct buffer, which tercet::glue::JavaMemory reads through the first four fields. */
final class HostArray {
    final Object memory;
    final boolean direct;
    final long offset;
    final long bytes;
    final Primitive primitive;
    private final boolean readOnly;
    private final Buffer original;

    private HostArray(Object memory, Primitive primitive, long first, long count, boolean readOnly, Buffer original) {
        this.memory = memory;
        this.primitive = primitive;
        this.readOnly = readOnly;
        this.original = original;
        direct = memory instanceof Buffer;
        offset = first * primitive.size;
        bytes = count * primitive.size;
    }

    static HostArray ofArray(Object array) {
        return new HostArray(array, Primitive.of(array), 0, Array.getLength(array), false, null);
    }

    /** The remaining elements; of a buffer whose memory native code cannot use as it is, a copy of them. */
    static HostArray ofBuffer(Buffer buffer) {
        Buffer rest = Objects.requireNonNull(buffer, "the buffer").slice();
        Primitive primitive = Primitive.of(rest);
        if (rest.hasArray()) {
            return new HostArray(rest.array(), primitive, rest.arrayOffset(), rest.capacity(), false, null);
        }
        if (rest.isDirect() && primitive.orderOf(rest) == ByteOrder.nativeOrder()) {
            return new HostArray(rest, primitive, 0, rest.capacity(), rest.isReadOnly(), null);
        }
        Object copy = primitive.newArray(rest.capacity());
        primitive.get(rest, copy);
        return new HostArray(copy, primitive, 0, rest.capacity(), rest.isReadOnly(), rest);
    }

    HostArray writable() {
        if (readOnly) {
            throw new IllegalArgumentException("copy: the destination buffer is read-only");
        }
        return this;
    }

    /** Passes on to the user's buffer what was written to a copy of it. */
    void flush() {
        if (original != null && !readOnly) {
            primitive.put(original, memory);
        }
    }
}
