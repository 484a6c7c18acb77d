import dev.tercet.Device;
import dev.tercet.DeviceBuffer;
import dev.tercet.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** The rows of one topic. An instance prepares one of them, and owns what that needs. */
abstract class Rows {
    final Device gpu;
    final long size;
    private final List<AutoCloseable> owned = new ArrayList<>();

    Rows(Device gpu, long size) {
        this.gpu = gpu;
        this.size = size;
    }

    /** Null for work of another topic. */
    abstract Runnable prepare(String work);

    final <T extends AutoCloseable> T own(T handle) {
        owned.add(handle);
        return handle;
    }

    /** Zeros, at the row's offset into an allocation. */
    final <B extends DeviceBuffer> B view(ElementType<B> type, long... shape) {
        long count = LongStream.of(shape).reduce(1, Math::multiplyExact);
        return own(gpu.allocate(type, count + Baseline.offset())).castAt(Baseline.offset(), type, shape);
    }

    static <A> Runnable with(A a, Consumer<A> work) {
        return () -> work.accept(a);
    }

    static <A, B> Runnable with(A a, B b, BiConsumer<A, B> work) {
        return () -> work.accept(a, b);
    }

    final void closeAll() throws Exception {
        for (AutoCloseable handle : owned) {
            handle.close();
        }
    }
}
