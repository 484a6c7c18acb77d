package dev.tercet;

/** Device memory of any element type. Views share memory, nest, never copy, and need no closing. */
public abstract sealed class DeviceBuffer implements AutoCloseable permits TypedBuffer {
    final AnyBufferRef ref;
    private volatile long[] shape;

    DeviceBuffer(AnyBufferRef ref) {
        this.ref = ref;
    }

    /** What one element is. */
    public abstract ElementType<?> type();

    /** The lengths of the axes, slowest first. */
    public final long[] shape() {
        return sharedShape().clone();
    }

    /** The number of elements. */
    public final long length() {
        return ref.size();
    }

    /** The number of bytes. */
    public final long sizeInBytes() {
        return ref.sizeInBytes();
    }

    /** A view of the same bytes as another type; with no shape, of as many whole elements as there are. */
    public final <B extends DeviceBuffer> B cast(ElementType<B> type, long... shape) {
        return shape.length == 0 ? type.adopt(ref.cast(type.code)) : castAt(0, type, shape);
    }

    /** A view from {@code offset} on, which counts elements of the new type. */
    public final <B extends DeviceBuffer> B castAt(long offset, ElementType<B> type, long... shape) {
        return type.adopt(ref.castAt(offset, type.code, shape));
    }

    /** The driver's own handle, valid until this buffer is closed or collected. */
    public final NativeBuffer nativeHandle() {
        NativeBufferRef memory = ref.nativeHandle();
        return new NativeBuffer(memory.getHandle(), memory.getOffset());
    }

    /** Frees the memory once queued work is done, and makes its views unusable. A view closes itself alone. */
    @Override
    public final void close() {
        ref.close();
    }

    final long[] sharedShape() {
        long[] known = shape;
        return known != null ? known : (shape = ref.shape());
    }
}
