import dev.tercet.Device;
import java.util.ArrayList;
import java.util.List;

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

    final void closeAll() throws Exception {
        for (AutoCloseable handle : owned) {
            handle.close();
        }
    }
}
