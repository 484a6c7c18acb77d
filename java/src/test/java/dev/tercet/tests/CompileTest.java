package dev.tercet.tests;

import static dev.tercet.tests.Data.write;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.Backend;
import dev.tercet.CompileException;
import dev.tercet.CompileOptions;
import dev.tercet.Grid;
import dev.tercet.KernelModule;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

final class CompileTest extends DeviceSuite {
    private static final String ADD_OFFSET = """
            #include "offset.h"
            kernel void shift(global float* x) { *x += OFFSET; }
            """;

    @OnEachDevice
    void fromAStringWithDefines() {
        var options = new CompileOptions().define("FACTOR", 0.5f).define("OFFSET", -3).define("MINUS", "-");
        turnsFourInto(5, gpu.compile("kernel void shift(global float* x) { *x = *x * FACTOR MINUS OFFSET; }", options));
    }

    @OnEachDevice
    void fromAFileWithItsIncludes() {
        turnsFourInto(19, gpu.load(dataPath("kernels/with_include.cl"), new CompileOptions().define("FACTOR", 2)));
    }

    @OnEachDevice
    void withIncludeDirectoriesAndHeadersInMemory() {
        turnsFourInto(15, gpu.compile(ADD_OFFSET, new CompileOptions().includeDirectory(dataPath("kernels/parts"))));
        turnsFourInto(5, gpu.compile(ADD_OFFSET, new CompileOptions().header("offset.h", "#define OFFSET 1")));
    }

    @OnEachDevice
    void aChangedIncludeIsNotServedFromTheCache(@TempDir Path folder) throws IOException {
        Path path = write(folder.resolve("shift.cl"), ADD_OFFSET);
        write(folder.resolve("offset.h"), "#define OFFSET 1");
        turnsFourInto(5, gpu.load(path));
        write(folder.resolve("offset.h"), "#define OFFSET 2");
        turnsFourInto(6, gpu.load(path));
    }

    @OnEachDevice
    void anErrorGivesFileLineAndText() {
        String source = "kernel void f(global int* x) {\n  *x = missing;\n}";
        var error = raises(CompileException.class, "undeclared identifier 'missing'",
                () -> gpu.compile(source, new CompileOptions().name("broken.cl")));
        assertEquals("broken.cl", error.file());
        assertEquals(2, error.line());
    }

    @OnEachDevice
    void filesWorkAsPeopleSaveThem(@TempDir Path root) throws IOException {
        Path folder = root.resolve("Zoë 测试 😀");
        write(folder.resolve("offset.h"), "\uFEFF// é\r\n#define OFFSET \\\r\n  3\r\n");
        turnsFourInto(7, gpu.load(write(folder.resolve("SHIFT.CL"), "\uFEFF" + ADD_OFFSET.replace("\n", "\r\n"))));
        raises(CompileException.class, "Zoë 测试 😀/bad.cl", () -> gpu.load(write(folder.resolve("bad.cl"), "nonsense")));
    }

    @OnEachDevice
    void aMissingOrUnknownFileIsRefused() {
        refused("absent.cl", () -> load("absent.cl"));
        refused(".cubin", () -> load("parts/base.h"));
    }

    @OnEachDevice
    void aDefineStaysText() {
        refused("define", () -> gpu.compile("", new CompileOptions().define("A", "1\n#include \"other.h\"")));
        refused("define", () -> gpu.compile("", new CompileOptions().define("A -I/", "1")));
    }

    @OnEachDevice
    void cudaKernelsLaunchByTheirSourceNames() {
        if (isOn(Backend.OPENCL)) {
            refused("cannot run CUDA C++", () -> load("basics.cu"));
            return;
        }
        var module = load("basics.cu");
        var grid = Grid.blocks(1).threads(3);
        var ints = ints(1, 2, 3);
        var floats = floats(1, 2, 3);
        module.launch("twice", grid, ints);
        module.launch("reverse", grid.sharedBytes(12), ints);
        module.launch("scale<int>", grid, ints, 10);
        module.launch("image::brighten", grid, floats, 1, 2);
        module.launch("brighten", grid, floats, 1, 1);
        module.launch("scale<float>", grid, floats, 0.5);
        holds(ints, 60, 40, 20);
        holds(floats, 1.5f, 1.5f, 1.5f);
        refused("block size", () -> module.launch("twice", Grid.items(3), ints));
        refused("float32", () -> module.launch("twice", grid, floats));
    }

    @OnEachDevice
    void ptxRunsOnCudaAlone() {
        if (!isOn(Backend.CUDA)) {
            refused("CUDA alone", () -> load("add.ptx"));
            return;
        }
        var module = load("add.ptx");
        var grid = Grid.blocks(1).threads(2);
        var x = ints(1, 2, 3);
        module.launch("add", grid, x.slice(1, 2), 10);
        holds(x, 1, 12, 13);
        refused("takes 2 arguments", () -> module.launch("add", grid, x));
        refused("size", () -> module.launch("add", grid, x, 1.0));
    }

    private void turnsFourInto(float expected, KernelModule module) {
        var x = floats(4);
        module.launch("shift", Grid.items(1), x);
        holds(x, expected);
    }
}
