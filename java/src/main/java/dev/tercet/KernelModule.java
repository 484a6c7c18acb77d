package dev.tercet;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Compiled kernels, loaded on one device. */
public final class KernelModule implements AutoCloseable {
    private final KernelModuleRef ref;
    private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();

    KernelModule(KernelModuleRef ref) {
        this.ref = ref;
    }

    /** The names of the kernels. */
    public List<String> kernelNames() {
        StringList names = ref.kernelNames();
        return IntStream.range(0, names.size()).mapToObj(names::at).toList();
    }

    /** Finds a kernel by name. A template instance, such as {@code scale<float>}, compiles at first use. */
    public Kernel kernel(String name) {
        Kernel kernel = kernels.get(name);
        if (kernel == null) {
            kernel = new Kernel(ref.kernel(name));
            kernels.put(name, kernel);
        }
        return kernel;
    }

    /** Launches the named kernel, as {@link Kernel#launch(Grid, Object...)} does. */
    public void launch(String name, Grid grid, Object... arguments) {
        launch(null, name, grid, arguments);
    }

    /** The same on a stream. */
    public void launch(DeviceStream stream, String name, Grid grid, Object... arguments) {
        kernel(name).launch(stream, grid, arguments);
    }

    /** A view of a {@code __constant__} or {@code __device__} variable of CUDA C++. */
    public <B extends DeviceBuffer> B variable(String name, ElementType<B> type) {
        return type.adopt(ref.variable(name, type.code));
    }

    /** Unloads the code once queued work is done. */
    @Override
    public void close() {
        ref.close();
        kernels.clear();
    }
}
