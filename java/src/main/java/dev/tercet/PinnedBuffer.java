package dev.tercet;

import java.nio.Buffer;
import java.nio.ByteBuffer;

/**
 * Page-locked host memory, which a device copies to and from without the host's help.
 *
 * @param <N> the NIO buffer that shows its elements
 */
public final class PinnedBuffer<N extends Buffer> implements AutoCloseable {
    private static final int PAGE_BYTES = 4096;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 2 * PAGE_BYTES;

    final AnyPinnedBufferRef ref;
    private final ElementType<?> type;
    private final ByteBuffer memory;

    private PinnedBuffer(AnyPinnedBufferRef ref, ElementType<?> type, ByteBuffer memory) {
        this.ref = ref;
        this.type = type;
        this.memory = memory;
    }

    // The pages belong to a direct buffer, so every view of them keeps them valid.
    static <N extends Buffer> PinnedBuffer<N> allocate(DeviceRef device, ElementType<?> type, int count) {
        if (count < 0 || count > MAX_BYTES / type.size()) {
            throw new IllegalArgumentException("allocate pinned: an NIO buffer holds 0 to " + MAX_BYTES / type.size()
                    + " elements of " + type + ", not " + count);
        }
        int bytes = count * type.size();
        ByteBuffer pages = allocateDirect(device, bytes + 2 * PAGE_BYTES).alignedSlice(PAGE_BYTES).slice(0, bytes);
        return new PinnedBuffer<>(device.pinPages(type.code, count, HostArray.ofBuffer(pages), pages), type, pages);
    }

    // The JVM collects once before it gives up. That closes forgotten handles; their pages are free for a later
    // collection once the device has unpinned them, and another thread has passed that on.
    private static ByteBuffer allocateDirect(DeviceRef device, int bytes) {
        for (int attempt = 1; ; attempt++) {
            try {
                return ByteBuffer.allocateDirect(bytes);
            } catch (OutOfMemoryError full) {
                if (attempt == 3) {
                    throw full;
                }
                device.memoryUsage(); // Like most calls, it frees what was closed.
            }
        }
    }

    /** The number of elements. */
    public int length() {
        return memory.capacity() / type.size();
    }

    /** A new view of the elements, in native byte order. It is valid while it is reachable, even after closing. */
    @SuppressWarnings("unchecked")
    public N buffer() {
        return (N) type.primitive.view(memory);
    }

    /** The same as bytes, which channels read and write. */
    public ByteBuffer bytes() {
        return (ByteBuffer) Primitive.BYTE.view(memory);
    }

    /** A view of {@code count} elements from {@code offset} on. */
    public PinnedBuffer<N> slice(int offset, int count) {
        return new PinnedBuffer<>(ref.slice(offset, count), type, memory.slice(offset * type.size(), count * type.size()));
    }

    /** Unpins the pages once queued copies are done. A slice closes itself alone. */
    @Override
    public void close() {
        ref.close();
    }
}
