package dev.tercet;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What the buffers of each type have in common.
 *
 * <p>A copy's destination may be longer than its source, never shorter. A copy from or to an array or an NIO buffer has
 * finished with it on return. Of an NIO buffer it takes the remaining elements and does not move the position, so
 * {@code FloatBuffer.wrap(array, offset, count)} is a part of an array. An NIO buffer that is not in native byte order,
 * or is neither direct nor backed by an accessible array, costs one more copy.
 *
 * @param <B> the buffer's own class
 * @param <A> the array that holds its elements
 * @param <N> the NIO buffer that holds its elements
 */
public abstract sealed class TypedBuffer<B extends TypedBuffer<B, A, N>, A, N extends Buffer> extends DeviceBuffer
        permits DeviceBytes, DeviceShorts, DeviceInts, DeviceLongs, DeviceFloats, DeviceDoubles, DeviceComplexFloats,
                DeviceComplexDoubles {
    private final ElementType<B> type;

    TypedBuffer(AnyBufferRef ref, ElementType<B> type) {
        super(ref);
        this.type = type;
    }

    @Override
    public final ElementType<B> type() {
        return type;
    }

    /** A flat view of {@code count} elements from {@code offset} on. */
    public final B slice(long offset, long count) {
        return type.adopt(ref.slice(offset, count));
    }

    /** A view of the same elements in another shape. */
    public final B reshape(long... shape) {
        return type.adopt(ref.reshape(shape));
    }

    /** Waits for the default stream, and returns the elements in a new array. */
    public final A download() {
        return download(null);
    }

    /** The same on a stream. */
    public final A download(DeviceStream stream) {
        long length = sizeInBytes() / type.primitive.size;
        if (length > Integer.MAX_VALUE - 8) {
            throw new IllegalStateException("download: " + length + " numbers do not fit in an array; copy in pieces");
        }
        @SuppressWarnings("unchecked")
        A result = (A) type.primitive.newArray((int) length);
        copyTo(result, stream);
        return result;
    }

    /** Copies from an array. */
    public final void copyFrom(A source) {
        copyFrom(source, null);
    }

    /** The same on a stream. */
    public final void copyFrom(A source, DeviceStream stream) {
        ref.copyFrom(HostArray.ofArray(source), stream);
    }

    /** Copies from a heap, direct or memory-mapped buffer. */
    public final void copyFrom(N source) {
        copyFrom(source, null);
    }

    /** The same on a stream. */
    public final void copyFrom(N source, DeviceStream stream) {
        ref.copyFrom(HostArray.ofBuffer(source), stream);
    }

    /** Copies from consecutive pieces, which together may hold more than one NIO buffer can. */
    public final void copyFromPieces(List<? extends N> sources, DeviceStream stream) {
        requireRoom(elementsIn(sources), length());
        forEachPiece(sources, (view, piece) -> view.copyFrom(piece, stream));
    }

    /** Waits for the default stream, and copies to an array. */
    public final void copyTo(A destination) {
        copyTo(destination, null);
    }

    /** The same on a stream. */
    public final void copyTo(A destination, DeviceStream stream) {
        ref.copyTo(HostArray.ofArray(destination), stream);
    }

    /** Waits for the default stream, and copies to a heap, direct or memory-mapped buffer. */
    public final void copyTo(N destination) {
        copyTo(destination, null);
    }

    /** The same on a stream. */
    public final void copyTo(N destination, DeviceStream stream) {
        HostArray host = HostArray.ofBuffer(destination);
        ref.copyTo(host, stream);
        host.flush();
    }

    /** Copies to consecutive pieces, which together may hold more than one NIO buffer can. */
    public final void copyToPieces(List<? extends N> destinations, DeviceStream stream) {
        requireRoom(length(), elementsIn(destinations));
        forEachPiece(destinations, (view, piece) -> view.copyTo(piece, stream));
    }

    /** Copies to a buffer that may overlap this one or be on another device. */
    public final void copyTo(B destination) {
        copyTo(destination, null);
    }

    /** The same on a stream of this buffer's device. */
    public final void copyTo(B destination, DeviceStream stream) {
        ref.copyTo(destination, stream);
    }

    /** Queues a copy and returns: leave the pinned memory alone until the stream has passed it. */
    public final void copyFromAsync(PinnedBuffer<N> source, DeviceStream stream) {
        ref.copyFromAsync(source, stream);
    }

    /** Queues a copy and returns: leave the pinned memory alone until the stream has passed it. */
    public final void copyToAsync(PinnedBuffer<N> destination, DeviceStream stream) {
        ref.copyToAsync(destination, stream);
    }

    /** Copies a box from an array of the given shape. */
    public final void copyRegionFrom(A source, long[] sourceShape, Region region) {
        copyRegionFrom(source, sourceShape, region, null);
    }

    /** The same on a stream. */
    public final void copyRegionFrom(A source, long[] sourceShape, Region region, DeviceStream stream) {
        ref.copyRegionFrom(HostArray.ofArray(source), sourceShape, region.toNative(), stream);
    }

    /** The same from an NIO buffer. */
    public final void copyRegionFrom(N source, long[] sourceShape, Region region, DeviceStream stream) {
        ref.copyRegionFrom(HostArray.ofBuffer(source), sourceShape, region.toNative(), stream);
    }

    /** Waits for the default stream, and copies a box to an array of the given shape. */
    public final void copyRegionTo(A destination, long[] destinationShape, Region region) {
        copyRegionTo(destination, destinationShape, region, null);
    }

    /** The same on a stream. */
    public final void copyRegionTo(A destination, long[] destinationShape, Region region, DeviceStream stream) {
        ref.copyRegionTo(HostArray.ofArray(destination), destinationShape, region.toNative(), stream);
    }

    /** The same to an NIO buffer. */
    public final void copyRegionTo(N destination, long[] destinationShape, Region region, DeviceStream stream) {
        HostArray host = HostArray.ofBuffer(destination);
        ref.copyRegionTo(host, destinationShape, region.toNative(), stream);
        host.flush();
    }

    /** Copies a box to another buffer. */
    public final void copyRegionTo(B destination, Region region) {
        copyRegionTo(destination, region, null);
    }

    /** The same on a stream. */
    public final void copyRegionTo(B destination, Region region, DeviceStream stream) {
        ref.copyRegionTo(destination, region.toNative(), stream);
    }

    /** Room for the bytes of one element. */
    final ByteBuffer element() {
        return ByteBuffer.allocate(type.size()).order(ByteOrder.nativeOrder());
    }

    private long elementsIn(N piece) {
        long bytes = (long) piece.remaining() * type.primitive.size;
        if (bytes % type.size() != 0) {
            throw new IllegalArgumentException(
                    "copy: a piece of " + piece.remaining() + " numbers does not hold whole elements of " + type);
        }
        return bytes / type.size();
    }

    private long elementsIn(List<? extends N> pieces) {
        return pieces.stream().mapToLong(this::elementsIn).sum();
    }

    private static void requireRoom(long source, long destination) {
        if (destination < source) {
            throw new IllegalArgumentException(
                    "copy: the source has " + source + " elements and the destination only " + destination);
        }
    }

    private void forEachPiece(List<? extends N> pieces, BiConsumer<B, N> copy) {
        long offset = 0;
        for (N piece : pieces) {
            long count = Math.min(elementsIn(piece), length() - offset);
            copy.accept(slice(offset, count), piece);
            offset += count;
        }
    }
}
