package dev.tercet;

import java.lang.ref.Reference;

/** One kernel of a module. */
public final class Kernel {
    private final KernelRef ref;

    Kernel(KernelRef ref) {
        this.ref = ref;
    }

    /** Its declaration, such as {@code scale(global float* x, float a)}. */
    public String signature() {
        return ref.signature();
    }

    /**
     * Checks the arguments against the signature, queues the kernel and returns. An argument is a buffer, null, a
     * number, a boolean, a {@link Struct}, {@link LocalMemory} or a {@link NamedArg}.
     */
    public void launch(Grid grid, Object... arguments) {
        launch(null, grid, arguments);
    }

    /** The same on a stream. */
    public void launch(DeviceStream stream, Grid grid, Object... arguments) {
        // Java passes a lone null as the array itself.
        Native.launch(ref, stream, LaunchMessage.of(grid, arguments == null ? new Object[1] : arguments));
        Reference.reachabilityFence(arguments); // The message holds only the addresses of its buffers.
    }
}
