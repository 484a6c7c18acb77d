package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.ElementType.INT8;
import static dev.tercet.ElementType.UINT16;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.Reduction.ARGMAX;
import static dev.tercet.Reduction.MAX;
import static dev.tercet.Reduction.MEAN;
import static dev.tercet.Reduction.SUM;
import static dev.tercet.tests.Data.narrow;
import static dev.tercet.tests.Data.noise;
import static dev.tercet.tests.Data.repeated;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tercet.Complex;
import dev.tercet.Device;
import dev.tercet.Reduce;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

final class ReduceTest extends DeviceSuite {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @OnEachDevice
    void integersMatchALoop() {
        int[] values = scattered(140010);
        var x = ints(values);
        for (int[] range : new int[][] {{0, 1}, {3, 2}, {0, 4097}, {1, 12345}, {2, 140001}}) {
            var view = x.slice(range[0], range[1]);
            int[] part = Arrays.copyOfRange(values, range[0], range[0] + range[1]);
            var expected = Arrays.stream(part).summaryStatistics();
            assertEquals(expected.getSum(), Reduce.sum(view));
            assertEquals(expected.getAverage(), Reduce.mean(view));
            assertEquals(expected.getMin(), Reduce.min(view));
            assertEquals(expected.getMax(), Reduce.max(view));
            assertEquals(indexOf(part, expected.getMin()), Reduce.argmin(view));
            assertEquals(indexOf(part, expected.getMax()), Reduce.argmax(view));
        }
    }

    @OnEachDevice
    void integerSumsAndProductsWiden() {
        assertEquals(131070, Reduce.sum(gpu.upload(UINT16, new short[] {-1, -1})));
        assertEquals(6_000_000_000L, Reduce.sum(ints(repeated(3, 2_000_000_000))));
        var bytes = gpu.allocate(INT8, 1001);
        bytes.fill(Byte.MIN_VALUE);
        assertEquals(-128128, Reduce.sum(bytes));
        assertEquals(-30_000_000_000L, Reduce.product(ints(100000, -100000, 3)));
    }

    @OnEachDevice
    void floatSumsKeepSmallTerms() {
        var x = gpu.allocate(FLOAT32, 100001);
        x.fill(0.25f);
        x.slice(0, 1).fill(1e8f);
        assertEquals(1e8 + 25000, Reduce.sum(x), 16);
        assertEquals(1e8 + 25000, Reduce.asDouble(x, SUM, null));
        assertEquals(0.25f, Reduce.mean(x.slice(1, 100000)));
        assertEquals(INFINITY, Reduce.sum(floats(1, INFINITY, 2)));
    }

    @OnEachDevice
    void everyRunGivesTheSameBits() {
        var x = floats(narrow(noise(140001, 1)));
        assertEquals(1, IntStream.range(0, 4).mapToObj(run -> Reduce.sum(x)).distinct().count());
    }

    @OnEachDevice
    void complexNumbersAddAndMultiply() {
        var z = gpu.upload(COMPLEX128, new double[] {1, 2, 3, -1, 2, 2});
        assertEquals(new Complex(6, 3), Reduce.sum(z));
        assertEquals(new Complex(0, 20), Reduce.product(z));
        assertEquals(new Complex(2, 0.5), Reduce.mean(floats(1, 2, 3, -1).cast(COMPLEX64)));
    }

    @OnEachDevice
    void extremesFollowNumPy() {
        assertEquals(-1, Reduce.max(floats(-3, -1, -2)));
        assertEquals(0, Reduce.argmax(floats(-0f, 0, -1)));
        assertEquals(0, Reduce.argmax(floats(-INFINITY, -INFINITY)));
        var x = floats(1, INFINITY, Float.NaN, Float.NaN);
        assertEquals(Float.NaN, Reduce.max(x));
        assertEquals(2, Reduce.argmax(x));
        assertEquals(200, Reduce.max(gpu.upload(UINT8, new byte[] {1, (byte) 200, 7})));
    }

    @OnEachDevice
    void alongEachAxisMatchesALoop() {
        for (int[] shape : new int[][] {{5, 37, 11}, {1, 50000, 3}, {3, 1, 2051}}) {
            int[] values = scattered(shape[0] * shape[1] * shape[2]);
            var x = ints(values).reshape(shape[0], shape[1], shape[2]);
            for (int axis = 0; axis < 3; axis++) {
                int length = shape[axis];
                int inner = Arrays.stream(shape).skip(axis + 1).reduce(1, Math::multiplyExact);
                List<int[]> lines = IntStream.range(0, values.length / length)
                        .mapToObj(i -> IntStream.range(0, length)
                                .map(k -> values[(i / inner * length + k) * inner + i % inner])
                                .toArray())
                        .toList();
                var output = gpu.allocate(INT64, lines.size());
                Reduce.along(x, output, SUM, axis);
                holds(output, lines.stream().mapToLong(line -> Arrays.stream(line).sum()).toArray());
                Reduce.along(x, output, ARGMAX, axis - 3);
                holds(output, lines.stream()
                        .mapToLong(line -> indexOf(line, Arrays.stream(line).max().orElseThrow()))
                        .toArray());
            }
        }
    }

    @OnEachDevice
    void resultsCanStayOnTheDevice() {
        var x = floats(1, 2, 3, 4, 5, 9);
        var output = floats(0, 0, 0, -1);
        gpu.record(stream -> {
            Reduce.into(x, output, MEAN, stream);
            Reduce.along(x.reshape(2, 3), output.slice(1, 2).reshape(2, 1), MAX, 1, stream);
            refused("cannot be recorded", () -> Reduce.asFloat(x, SUM, stream));
        }).replay();
        holds(output, 4, 3, 9, -1);
        Reduce.into(x, x.slice(2, 1), MEAN);
        holds(x, 1, 2, 4, 4, 5, 9);
    }

    @OnEachDevice
    void anExpressionIsReducedWithoutBeingStored() {
        var x = floats(1, 2, 3);
        assertEquals(5, Reduce.mapToDouble("abs(x - y)", List.of(x, floats(1, 7, 1)), MAX, null));
        assertEquals(2, Reduce.mapToLong("x > limit", List.of(x, 1.5), SUM, null));
    }

    @OnEachDevice
    void ofNothingIsNeutralOrRefused() {
        var none = ints();
        assertEquals(0, Reduce.sum(none));
        assertEquals(1, Reduce.product(none));
        refused("no elements have no max", () -> Reduce.max(none));
        var output = gpu.upload(new long[] {7, 7});
        Reduce.along(none.reshape(2, 0), output, MAX, 0);
        holds(output, 7, 7);
        Reduce.along(none.reshape(2, 0), output, SUM, 1);
        holds(output, 0, 0);
        Reduce.inclusiveSum(none, none);
    }

    @OnEachDevice
    void prefixSumsMatchALoop() {
        int[] values = scattered(270010);
        var x = ints(values);
        for (int[] range : new int[][] {{0, 1}, {0, 1000}, {1, 8193}, {0, 270001}}) {
            long[] expected = Arrays.stream(values, range[0], range[0] + range[1] + 1).asLongStream().toArray();
            var output = gpu.upload(expected);
            Arrays.parallelPrefix(expected, 0, range[1], Long::sum);
            Reduce.inclusiveSum(x.slice(range[0], range[1]), output);
            holds(output, expected);
        }
        int[] expected = values.clone();
        for (int i = 3; i < values.length; i++) {
            expected[i] = i == 3 ? 0 : expected[i - 1] + values[i - 1];
        }
        Reduce.exclusiveSum(x.slice(3, x.length() - 3), x.slice(3, x.length() - 3));
        holds(x, expected);
    }

    @OnEachDevice
    void floatPrefixSumsDoNotDrift() {
        var x = gpu.allocate(FLOAT32, 100000);
        x.fill(0.1f);
        Reduce.inclusiveSum(x, x);
        float[] sums = x.download();
        for (int i = 0; i < sums.length; i++) {
            assertEquals(1, sums[i] / (0.1f * (i + 1.0)), 1e-6);
        }
    }

    @OnEachDevice
    void histogramsMatchALoop() {
        int[] values = scattered(70001);
        var x = ints(values);
        for (int[] layout : new int[][] {{100, 4}, {7, 49}, {9000, 1}}) {
            int bins = layout[0];
            int width = layout[1];
            long[] expected = new long[bins];
            Arrays.stream(values)
                    .filter(value -> value >= -100 && value + 100 <= bins * width)
                    .forEach(value -> expected[Math.min((value + 100) / width, bins - 1)]++);
            var counts = gpu.allocate(INT64, bins);
            counts.fill(5);
            Reduce.histogram(x, counts, -100, bins * width - 100);
            holds(counts, expected);
        }
    }

    @OnEachDevice
    void histogramBinsFollowNumPy() {
        var counts = gpu.allocate(INT32, 4);
        Reduce.histogram(floats(0, 0.24f, 0.25f, 0.75f, 1, 1.01f, -0.01f, Float.NaN, INFINITY), counts, 0, 1);
        holds(counts, 2, 1, 0, 2);
        Reduce.histogram(gpu.upload(UINT8, new byte[] {0, 63, 64, -1, -1}), counts, 0, 256);
        holds(counts, 2, 1, 0, 2);
        Reduce.histogram(floats(), counts, 0, 1);
        holds(counts, 0, 0, 0, 0);
    }

    @OnEachDevice
    void badArgumentsAreRefused() {
        var x = gpu.allocate(FLOAT32, 2, 3);
        var output = floats(7, 7);
        var counts = output.cast(INT32);
        refused("no axis 2", () -> Reduce.along(x, output, SUM, 2));
        refused("needs (3)", () -> Reduce.along(x, output, SUM, 0));
        refused("use int64", () -> Reduce.into(x, output, ARGMAX));
        refused("floating-point", () -> Reduce.into(x, counts, SUM));
        refused("no order", () -> Reduce.argmax(x.cast(COMPLEX64)));
        refused("no operand is a buffer", () -> Reduce.mapToDouble("a", List.of(1), SUM, null));
        refused("needs (2, 3)", () -> Reduce.inclusiveSum(x, output));
        refused("floating-point", () -> Reduce.exclusiveSum(output, counts));
        refused("finite range", () -> Reduce.histogram(x, counts, 1, 1));
        refused("finite range", () -> Reduce.histogram(x, counts, 0, Double.NaN));
        refused("bins, not 0", () -> Reduce.histogram(x, counts.slice(0, 0), 0, 1));
        refused("use int64", () -> Reduce.histogram(x, output, 0, 1));
        try (Device other = Device.open("emulator")) {
            refused("another device", () -> Reduce.into(x, other.allocate(FLOAT32, 1), SUM));
        }
        assertThrows(NullPointerException.class, () -> Reduce.into(x, null, SUM));
        x.close();
        closed(() -> Reduce.into(x, output, SUM));
        holds(output, 7, 7);
    }

    /** From -500 to 499, in no order. */
    private static int[] scattered(int count) {
        return IntStream.rangeClosed(1, count).map(i -> (i * 0x9e3779b1 >>> 8) % 1000 - 500).toArray();
    }

    private static long indexOf(int[] values, int wanted) {
        return Arrays.stream(values).takeWhile(value -> value != wanted).count();
    }
}
