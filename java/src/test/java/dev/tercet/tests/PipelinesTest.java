package dev.tercet.tests;

import static dev.tercet.ElementType.INT32;
import static dev.tercet.Precision.SINGLE;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.narrow;
import static dev.tercet.tests.Data.noise;
import static dev.tercet.tests.Data.repeated;
import static dev.tercet.tests.Dft.SINGLE_TOLERANCE;
import static dev.tercet.tests.Dft.near;
import static dev.tercet.tests.Dft.realToComplex;
import static dev.tercet.tests.Dft.times;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Chunk;
import dev.tercet.Device;
import dev.tercet.DeviceInts;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

final class PipelinesTest extends DeviceSuite {
    @OnEachDevice
    void runTheUsersStepsOnEveryChunk() {
        int[] output = new int[3 * 1001];
        List<Long> reports = new ArrayList<>();
        Progress report = (done, total) -> {
            assertEquals(1001, total);
            return reports.add(done);
        };
        assertTrue(gpu.pipeline(INT32, INT32).item(3, 3).chunk(100).run(counting(3 * 1001), output, addOne(gpu), report));
        same(output, counting(3 * 1001, 1));
        assertEquals(reports.stream().sorted().toList(), reports);
        assertTrue(reports.size() > 5);
        assertEquals(1001, reports.get(reports.size() - 1));
    }

    @OnEachDevice
    void takeTenTimesTheDevicesMemory() {
        try (Device small = openSmall(1 << 20)) {
            int[] values = counting(10 << 18);
            small.pipeline(INT32, INT32).run(values, values, addOne(small));
            same(values, counting(10 << 18, 1));
            assertEquals(0, small.memoryUsage().inUseBytes());
            assertTrue(small.memoryUsage().reservedBytes() <= 1 << 20);
        }
    }

    @OnEachDevice
    void canBeCancelled() {
        int[] output = repeated(1000, -1);
        int[] finished = {0};
        Progress stop = (done, total) -> (finished[0] = (int) done) < 200;
        assertFalse(gpu.pipeline(INT32, INT32).chunk(100).run(counting(1000), output, addOne(gpu), stop));
        same(Arrays.copyOf(output, finished[0]), counting(finished[0], 1));
        assertEquals(-1, output[999]);
    }

    @OnEachDevice
    void aFailedStepReachesTheCaller() {
        int[] values = new int[1000];
        var pipeline = gpu.pipeline(INT32, INT32).chunk(100);
        raises(ArithmeticException.class, "chunk five", () -> pipeline.run(values, values, chunk -> {
            if (chunk.firstItem() == 500) {
                throw new ArithmeticException("chunk five");
            }
            chunk.input().copyTo(chunk.output(), chunk.stream());
        }));
        gpu.synchronize();
        assertEquals(0, gpu.memoryUsage().inUseBytes());
    }

    @OnEachDevice
    void arraysThatDoNotFitAreRefused() {
        var pipeline = gpu.pipeline(INT32, INT32);
        refused("whole items", () -> pipeline.item(3, 3).run(new int[10], new int[10], addOne(gpu)));
        refused("too few", () -> pipeline.run(new int[10], new int[9], addOne(gpu)));
    }

    @OnEachDevice
    void anFftRunsFromArrayToArray() {
        try (Device small = openSmall(64 << 10)) {
            var plan = small.planFft(FftSpec.real(SINGLE, 16).batch(10001));
            double[] signal = noise(16 * 10001, 1);
            float[] spectrum = new float[2 * 9 * 10001];
            plan.forward(narrow(signal), spectrum);
            near(spectrum, realToComplex(signal, 16), SINGLE_TOLERANCE);

            float[] back = new float[signal.length];
            plan.inverse(spectrum, back);
            near(back, times(16, signal), SINGLE_TOLERANCE);
            refused("too few", () -> plan.forward(back, new float[2 * 9]));
        }
    }

    static Consumer<Chunk<DeviceInts, DeviceInts>> addOne(Device device) {
        var module = device.load(dataPath("kernels/basics.cl"));
        return chunk -> {
            chunk.input().copyTo(chunk.output(), chunk.stream());
            module.launch(chunk.stream(), "add", Grid.items(chunk.output().length()), chunk.output(), 1);
        };
    }
}
