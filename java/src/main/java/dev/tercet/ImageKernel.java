package dev.tercet;

import java.lang.ref.Reference;
import java.nio.file.Path;

/**
 * An OpenCL C kernel written with the macros of clEsperanto and CLIJ: {@code IMAGE_src_TYPE}, {@code READ_IMAGE} and the
 * rest. It is compiled when it is launched, once for each set of types and shapes that its buffers have.
 */
public final class ImageKernel implements AutoCloseable {
    private final ImageKernelRef ref;

    /** The kernel of this name in the source. */
    public ImageKernel(Device device, String source, String name) {
        this(device, source, name, new CompileOptions());
    }

    /** The same with options. */
    public ImageKernel(Device device, String source, String name, CompileOptions options) {
        this(new ImageKernelRef(device.ref, source, name, options.toNative()));
    }

    private ImageKernel(ImageKernelRef ref) {
        this.ref = ref;
    }

    /** The kernel of this name in a file. */
    public static ImageKernel load(Device device, Path path, String name) {
        return load(device, path, name, new CompileOptions());
    }

    /** The same with options. */
    public static ImageKernel load(Device device, Path path, String name, CompileOptions options) {
        return new ImageKernel(ImageKernelRef.load(device.ref, BufferFiles.onDisk(path), name, options.toNative()));
    }

    /**
     * Queues the kernel, with every argument by name, as {@code arg("src", buffer)}. An image has the shape (x), (y, x)
     * or (z, y, x).
     */
    public void launch(Grid grid, NamedArg... arguments) {
        launch(null, grid, arguments);
    }

    /** The same on a stream. */
    public void launch(DeviceStream stream, Grid grid, NamedArg... arguments) {
        ref.launchMessage(stream, LaunchMessage.of(grid, arguments));
        Reference.reachabilityFence(arguments); // The message holds only the addresses of its buffers.
    }

    /** Unloads the code once queued work is done. */
    @Override
    public void close() {
        ref.close();
    }
}
