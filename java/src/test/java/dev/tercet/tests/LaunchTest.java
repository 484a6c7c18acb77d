package dev.tercet.tests;

import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.noise;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.Grid;
import dev.tercet.Kernel;
import dev.tercet.LocalMemory;
import dev.tercet.Struct;

final class LaunchTest extends DeviceSuite {
    @OnEachDevice
    void itemsRunsExactlyThatMany() {
        runsExactly(Grid.items(1), 1, 1, 1);
        runsExactly(Grid.items(1009), 1009, 1, 1);
        runsExactly(Grid.items(37, 19), 37, 19, 1);
        runsExactly(Grid.items(5, 7, 11), 5, 7, 11);
        runsExactly(Grid.items(3, 70001), 3, 70001, 1);
    }

    @OnEachDevice
    void gridsComeFromShapesAndBlocks() {
        runsExactly(Grid.over(gpu.allocate(INT32, 2, 3, 4)), 4, 3, 2);
        runsExactly(Grid.blocks(2, 3).threads(4, 2, 2), 8, 6, 2);
        runsExactly(Grid.items(12, 4).threads(3, 2), 12, 4, 1);
    }

    @OnEachDevice
    void badGridsAreRefused() {
        Kernel twice = load("basics.cl").kernel("twice");
        var x = ints(1, 2);
        refused("negative", () -> twice.launch(Grid.items(-1), x));
        refused("do not divide", () -> twice.launch(Grid.items(10).threads(4), x));
        refused("block size", () -> twice.launch(Grid.blocks(1), x));
        refused("threads", () -> twice.launch(Grid.blocks(1).threads(1 << 20), x));
        refused("blocks", () -> twice.launch(Grid.blocks(1, 1 << 20).threads(1), x));
        refused("shared memory", () -> twice.launch(Grid.items(2).sharedBytes(1 << 30), x));
        holds(x, 1, 2);
    }

    @OnEachDevice
    void barriersWorkWithStaticLocalMemory() {
        var module = load("features.cl");
        var x = ints(counting(128));
        var sums = ints(0, 0);
        refused("block size", () -> module.launch("sum_static", Grid.items(128), x, sums));
        module.launch("sum_static", Grid.items(128).threads(64), x, sums);
        holds(sums, 2016, 6112);
    }

    @OnEachDevice
    void dynamicLocalMemoryComesFromTheGridOrAnArgument() {
        var module = load("features.cl");
        var x = ints(counting(128));
        var sums = ints(0, 0, 0);
        module.launch("sum_dynamic", Grid.blocks(2).threads(64).sharedBytes(256), x, sums);
        module.launch("sum_dynamic", Grid.blocks(1).threads(128), x, new LocalMemory(512), sums.slice(2, 1));
        holds(sums, 2016, 6112, 8128);
        refused("local", () -> module.launch("sum_dynamic", Grid.blocks(2).threads(64), x, sums));
    }

    @OnEachDevice
    void severalLocalArraysStayApart() {
        var x = ints(counting(6));
        load("features.cl").launch("two_locals", Grid.blocks(2).threads(3), x, new LocalMemory(3), new LocalMemory(12));
        holds(x, 3, 2, 1, 6, 5, 4);
    }

    @OnEachDevice
    void constantParametersTakeAnyView() {
        var x = ints(2, 0, 1);
        load("features.cl").launch("look_up", Grid.over(x), x, ints(counting(1000000)).slice(999001, 3));
        holds(x, 999003, 999001, 999002);
    }

    @OnEachDevice
    void atomicsCountEveryItem() {
        var bins = gpu.allocate(INT32, 4);
        load("features.cl").launch("histogram", Grid.items(10001), ints(counting(10001)), bins);
        holds(bins, 2501, 2500, 2500, 2500);
    }

    @OnEachDevice
    void vectorsPassByPointerAndByValue() {
        var module = load("features.cl");
        var x = floats(0, 1, 2, 3, 4, 5, 6, 7);
        Struct offset = Struct.builder().addFloat(10, 20, 30, 40).build();
        module.launch("reverse_lanes", Grid.items(2), x, offset);
        holds(x, 13, 22, 31, 40, 17, 26, 35, 44);
        refused("multiple of 16", () -> module.launch("reverse_lanes", Grid.items(1), x.slice(1, 4), offset));
    }

    @OnEachDevice
    void doublesAndBuiltInFunctionsMatchTheHost() {
        double[] x = noise(100, 1);
        var y = gpu.allocate(FLOAT64, 100);
        var z = gpu.allocate(FLOAT32, 100);
        load("features.cl").launch("functions", Grid.items(100), gpu.upload(x), y, z);
        double[] doubles = y.download();
        float[] floats = z.download();
        for (int i = 0; i < 100; i++) {
            assertEquals(Math.sin(x[i]) * Math.exp(x[i]) + Math.sqrt(Math.abs(x[i])), doubles[i], 1e-14);
            assertEquals(Math.hypot(Math.cos(x[i]), Math.log(2 + x[i])), floats[i], 1e-6);
        }
    }

    @OnEachDevice
    void anUnknownNameListsTheKnownOnes() {
        var module = load("basics.cl");
        assertEquals(7, module.kernelNames().size());
        refused("saxpy", () -> module.launch("thrice", Grid.items(1)));
    }

    private void runsExactly(Grid grid, int x, int y, int z) {
        var indices = gpu.allocate(INT32, x * y * z);
        var seen = gpu.allocate(INT32, 4);
        load("basics.cl").launch("locate", grid, indices, seen);
        holds(indices, counting(x * y * z));
        holds(seen, x, y, z, x * y * z);
    }
}
