import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.NamedArg.arg;

import dev.tercet.BufferFiles;
import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.Grid;
import dev.tercet.ImageKernel;
import dev.tercet.Region;
import java.nio.file.Path;
import java.util.Arrays;

/** Work that has no baseline, and is timed by the sweep alone. */
final class SweepRows extends Rows {
    private static final String SCALE = "kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }";
    private static final String SHIFT = """
            kernel void shift(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst) {
              const int2 at = (int2)(get_global_id(0), get_global_id(1));
              WRITE_IMAGE(dst, at, READ_IMAGE(src, 0, at + 1).x);
            }
            """;

    SweepRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        return switch (work) {
            case "view" -> with(view(FLOAT32, 2), x -> x.slice(1, 1));
            case "event" -> () -> gpu.defaultStream().record().close();
            case "allocate_zeros" -> () -> gpu.allocate(FLOAT32, size).close();
            case "fill" -> with(view(FLOAT32, size), x -> x.fill(1));
            case "copy" -> with(view(FLOAT32, size), own(gpu.allocate(FLOAT32, size)), (x, y) -> x.copyTo(y));
            case "user_kernel" -> scale(view(FLOAT32, size));
            case "copy_region", "image_kernel" -> onSquare(work, view(FLOAT32, size, size), view(FLOAT32, size, size));
            case "save_npy", "load_npy" -> onFile(work, view(FLOAT32, size));
            case "pipeline" -> throughPipeline(new float[Math.toIntExact(size)]);
            default -> null;
        };
    }

    private Runnable scale(DeviceFloats x) {
        return with(own(gpu.compile(SCALE)), module -> module.launch("scale", Grid.over(x), x, 2));
    }

    private Runnable onSquare(String work, DeviceFloats x, DeviceFloats y) {
        return work.equals("copy_region")
                ? with(Region.of(size, size - 16).from(0, 16), box -> x.copyRegionTo(y, box))
                : with(own(new ImageKernel(gpu, SHIFT, "shift")),
                        shift -> shift.launch(Grid.over(y), arg("src", x), arg("dst", y)));
    }

    private Runnable onFile(String work, DeviceFloats x) {
        Path path = Path.of(System.getProperty("java.io.tmpdir"), "tercet-sweep-" + ProcessHandle.current().pid() + ".npy");
        path.toFile().deleteOnExit();
        BufferFiles.saveNpy(x, path);
        return work.equals("save_npy") ? () -> BufferFiles.saveNpy(x, path) : () -> BufferFiles.loadNpy(gpu, path).close();
    }

    private Runnable throughPipeline(float[] array) {
        Arrays.fill(array, 1);
        return () -> gpu.pipeline(FLOAT32, FLOAT32)
                .run(array, array, chunk -> chunk.input().copyTo(chunk.output(), chunk.stream()));
    }
}
