package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT16;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT8;
import static dev.tercet.NamedArg.arg;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.tercet.CompileException;
import dev.tercet.CompileOptions;
import dev.tercet.DeviceFloats;
import dev.tercet.Grid;
import dev.tercet.ImageKernel;
import java.nio.file.Path;

final class ImageKernelsTest extends DeviceSuite {
    private static final Path SOURCE = dataPath("kernels/images.cl");

    @OnEachDevice
    void convertToTheTypeOfEachImage() {
        var scale = ImageKernel.load(gpu, SOURCE, "scale");
        var src = floats(9, -1, 0.75f, 50, 200).castAt(1, FLOAT32, 2, 2);
        var floats = gpu.allocate(FLOAT32, 2, 2);
        var bytes = gpu.allocate(INT8, 1, 2, 2);
        scale.launch(Grid.over(src), arg("src", src), arg("dst", floats), arg("factor", 2));
        scale.launch(Grid.over(src), arg("factor", 2), arg("dst", bytes), arg("src", src));
        holds(floats, -2, 1.5f, 100, 400);
        assertArrayEquals(new byte[] {-2, 1, 100, 127}, bytes.download());
    }

    @OnEachDevice
    void knowEachShape() {
        var measure = ImageKernel.load(gpu, SOURCE, "measure");
        same(measured(measure, 2, 3, 4), 4, 3, 2, 2);
        same(measured(measure, 0, 5), 5, 0, 1, 2);
        same(measured(measure, 2, 3, 4), 4, 3, 2, 2);
    }

    @OnEachDevice
    void clampReadsAndDropWritesOutside() {
        var move = ImageKernel.load(gpu, SOURCE, "move");
        var src = ints(counting(6, 1)).reshape(2, 3);
        var dst = gpu.allocate(INT32, 2, 3);
        move.launch(Grid.items(3, 4), arg("src", src), arg("dst", dst), arg("read_at", -1), arg("write_at", 1));
        holds(dst, 0, 1, 1, 0, 4, 4);
        move.launch(Grid.over(src), arg("src", src), arg("dst", dst), arg("read_at", 1), arg("write_at", -1));
        holds(dst, 3, 3, 1, 6, 6, 4);
    }

    @OnEachDevice
    void sampledImagesInterpolate() {
        holds(stretched("CLK_ADDRESS_CLAMP"), 3, 5, 7, 6);
        holds(stretched("CLK_ADDRESS_CLAMP_TO_EDGE"), 4, 5, 7, 8);
        holds(stretched("CLK_ADDRESS_REPEAT"), 5, 5, 7, 7);
    }

    @OnEachDevice
    void errorsKeepTheirLine() {
        var broken = new ImageKernel(gpu, "\uFEFFkernel void broken(IMAGE_dst_TYPE dst) {\r\n  oops;\r\n}", "broken");
        raises(CompileException.class, "source.cl:2:", () -> broken.launch(Grid.items(1), arg("dst", ints(0))));
    }

    @OnEachDevice
    void refuseBadArguments() {
        var measure = ImageKernel.load(gpu, SOURCE, "measure");
        var x = gpu.allocate(INT32, 4);
        var one = Grid.items(1);
        refused("image named dst", () -> measure.launch(one, arg("src", x)));
        refused("given twice", () -> measure.launch(one, arg("src", x), arg("src", x)));
        refused("not a parameter's name", () -> measure.launch(one, arg("src\n#error", x)));
        refused("at most three axes", () -> measure.launch(one, arg("src", x.reshape(1, 1, 2, 2)), arg("dst", x)));
        refused("real numbers", () -> measure.launch(one, arg("src", x.cast(COMPLEX64)), arg("dst", x)));
        refused("cannot read", () -> ImageKernel.load(gpu, Path.of("missing.cl"), "measure"));
        measure.close();
        closed(() -> measure.launch(one, arg("src", x), arg("dst", x)));
    }

    private int[] measured(ImageKernel measure, long... shape) {
        var stream = gpu.createStream();
        var dst = gpu.allocate(INT32, 4);
        measure.launch(stream, Grid.items(1), arg("src", gpu.allocate(INT16, shape)), arg("dst", dst));
        return dst.download(stream);
    }

    private DeviceFloats stretched(String address) {
        var options = new CompileOptions().define("SAMPLED_src").define("ADDRESS", address);
        var dst = gpu.allocate(FLOAT32, 4);
        try (var stretch = ImageKernel.load(gpu, SOURCE, "stretch", options)) {
            stretch.launch(Grid.over(dst), arg("src", ints(4, 8)), arg("dst", dst));
        }
        return dst;
    }
}
