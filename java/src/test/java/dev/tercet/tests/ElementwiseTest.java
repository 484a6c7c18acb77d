package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT8;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.Elementwise.absolute;
import static dev.tercet.Elementwise.add;
import static dev.tercet.Elementwise.allEqual;
import static dev.tercet.Elementwise.convert;
import static dev.tercet.Elementwise.map;
import static dev.tercet.Elementwise.multiply;
import static dev.tercet.Elementwise.multiply2x2;
import static dev.tercet.NamedArg.arg;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.narrow;
import static dev.tercet.tests.Data.noise;
import static dev.tercet.tests.Data.widen;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Complex;
import dev.tercet.Device;
import dev.tercet.Elementwise;
import dev.tercet.ErrorStatistics;
import dev.tercet.Recording;
import dev.tercet.Region;
import java.util.Arrays;
import java.util.List;

final class ElementwiseTest extends DeviceSuite {
    @OnEachDevice
    void viewsAtAnyOffsetMatchALoop() {
        float[] values = narrow(noise(5010, 1));
        var x = floats(values);
        // The offsets of the two inputs and of the output, then the count.
        for (int[] at : new int[][] {{0, 4, 0, 5000}, {1, 5, 1, 4099}, {1, 2, 3, 777}, {3, 3, 3, 1}}) {
            float[] expected = ramp(5010);
            var output = floats(expected);
            for (int i = 0; i < at[3]; i++) {
                expected[at[2] + i] = values[at[0] + i] + values[at[1] + i];
            }
            add(x.slice(at[0], at[3]), x.slice(at[1], at[3]), output.slice(at[2], at[3] + 1));
            holds(output, expected);
        }
    }

    @OnEachDevice
    void arithmeticWorksInPlace() {
        var x = floats(1, -2, 3);
        var y = floats(4, 8, -1);
        multiply(x, y, x);
        Elementwise.subtract(x, y, x);
        holds(x, 0, -24, -2);
        Elementwise.scale(0.5, x, x);
        absolute(x, x);
        holds(x, 0, 12, 1);
        Elementwise.multiplyAdd(2, x, 3, y, y);
        holds(y, 12, 48, -1);
        Elementwise.divide(ints(1, 6, -1), ints(2, 4, 0), y);
        holds(y, 0.5f, 1.5f, Float.NEGATIVE_INFINITY);
    }

    @OnEachDevice
    void anOutputMayOverlapAnInput() {
        var x = floats(ramp(3000));
        add(x.slice(0, 2999), x.slice(1, 2999), x.slice(1, 2999));
        holds(x, narrow(Arrays.stream(counting(3000)).mapToDouble(i -> Math.max(2 * i - 1, 0)).toArray()));
    }

    @OnEachDevice
    void realAndComplexOperandsMix() {
        var z = floats(1, 2, 3, -4).cast(COMPLEX64);
        var x = floats(2, -1);
        var output = gpu.allocate(COMPLEX64, 2);
        multiply(z, z, output);
        holds(output, -3, 4, -7, -24);
        multiply(x, z, output);
        add(output, x, output);
        holds(output, 4, 4, -4, 4);
        Elementwise.scale(new Complex(0, 2), x, output, null);
        holds(output, 0, 4, 0, -2);
        Elementwise.realPart(z, x);
        holds(x, 1, 3);
        Elementwise.imaginaryPart(z, x);
        holds(x, 2, -4);
        absolute(z, x);
        assertEquals(5, x.download()[1], 1e-6);
    }

    @OnEachDevice
    void conversionsAreDefinedForEveryValue() {
        var x = floats(1.9f, -1.9f, 300, 1e20f, Float.NEGATIVE_INFINITY, Float.NaN);
        var ints = gpu.allocate(INT32, 6);
        var bytes = gpu.allocate(INT8, 6);
        convert(x, ints);
        holds(ints, 1, -1, 300, Integer.MAX_VALUE, Integer.MIN_VALUE, 0);
        convert(x, bytes);
        assertArrayEquals(new byte[] {1, -1, 127, 127, -128, 0}, bytes.download());
        convert(ints, bytes);
        assertArrayEquals(new byte[] {1, -1, 44, -1, 0, 0}, bytes.download());
        var z = gpu.allocate(COMPLEX128, 2);
        convert(bytes.cast(UINT8, 2), z);
        assertArrayEquals(new double[] {1, 0, 255, 0}, z.download(), 0);
    }

    @OnEachDevice
    void multiplyAddWorksOnRegions() {
        float[] values = ramp(30 * 45);
        float[] expected = values.clone();
        for (int i = 0; i < 19 * 11; i++) {
            int place = i / 11 * 45 + i % 11;
            expected[place + 45 + 15] = 2 * values[place + 10 * 45 + 20] + 0.5f * values[place + 45 + 15];
        }
        var x = floats(values).reshape(30, 45);
        var y = floats(values).reshape(30, 45);
        Region region = Region.of(19, 11).from(10, 20).to(1, 15);
        Elementwise.multiplyAddRegion(2, x, 0.5, y, region);
        holds(y, expected);
        Elementwise.multiplyAddRegion(2, x, 0.5, x, region);
        holds(x, expected);
    }

    @OnEachDevice
    void matricesMultiply() {
        var m = floats(1, 1, 2, 0, 3, 0, 0, 1, 1, 0, 2, 0, 3, 0, 4, 0).cast(COMPLEX64);
        var z = floats(0, 1, 2, 0).cast(COMPLEX64);
        var output = gpu.allocate(COMPLEX64, 9).slice(1, 8);
        Elementwise.fillDiagonal2x2(new Complex(6.5, 1), output);
        holds(output, 6.5f, 1, 0, 0, 0, 0, 6.5f, 1, 6.5f, 1, 0, 0, 0, 0, 6.5f, 1);
        multiply2x2(z, z, output);
        holds(output, -1, 0, 0, 0, 0, 0, -1, 0, 4, 0, 0, 0, 0, 0, 4, 0);
        multiply2x2(z, m, output);
        holds(output, -1, 1, 0, 2, 0, 3, -1, 0, 2, 0, 4, 0, 6, 0, 8, 0);
        multiply2x2(m, floats(2, 0), output);
        holds(output, 2, 2, 4, 0, 6, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0);
        multiply2x2(m.slice(0, 4), m.slice(4, 4), m.slice(0, 4));
        holds(m, 7, 1, 10, 2, 3, 3, 6, 4, 1, 0, 2, 0, 3, 0, 4, 0);
    }

    @OnEachDevice
    void anExpressionTakesOperandsByPositionOrName() {
        var x = floats(1, 2, 3);
        var y = ints(10, 20, 30);
        var output = gpu.allocate(FLOAT32, 3);
        map("a * x + y", List.of(2.0, x, y), output);
        holds(output, 12, 24, 36);
        map("a * x + y", List.of(y, arg("x", x), arg("a", -1)), output);
        holds(output, 9, 18, 27);
        map("index() * 0.5f", List.of(), output);
        holds(output, 0, 0.5f, 1);
    }

    @OnEachDevice
    void expressionsFollowTheRulesOfC() {
        var n = ints(7, -7, 0);
        var output = gpu.allocate(INT32, 3);
        map("n > 0 && !(n == 3) ? 1 + 2 * n % 4 << 1 : -n / 2 - (0x10 | 1)", List.of(n), output);
        holds(output, 6, -14, -17);
        map("100 / n + clamp(n, -1, 2)", List.of(n), output);
        holds(output, 16, -15, 0);
        var z = gpu.allocate(COMPLEX128, 3);
        map("exp(complex(0, n)) * conj(w) / (w + sqrt(abs(n)))", List.of(n, new Complex(1, 2)), z);
        double size = Math.sqrt(5) / Math.hypot(1 + Math.sqrt(7), 2);
        double angle = -7 - Math.atan2(2, 1) - Math.atan2(2, 1 + Math.sqrt(7));
        double[] expected = {size * Math.cos(angle), size * Math.sin(angle)};
        assertArrayEquals(expected, z.slice(1, 1).download(), 1e-14);
    }

    @OnEachDevice
    void equalityComparesShapesAndValues() {
        var x = floats(ramp(6000));
        var y = floats(ramp(6000));
        assertTrue(allEqual(x, y));
        assertTrue(allEqual(x.slice(0, 0), y.slice(0, 0)));
        assertFalse(allEqual(x, y.slice(0, 5999)));
        assertFalse(allEqual(x.reshape(2, 3000), y.reshape(3000, 2)));
        y.slice(5999, 1).fill(Float.NaN);
        assertFalse(allEqual(x, y));
        assertFalse(allEqual(y, y));
    }

    @OnEachDevice
    void relativeErrorsAreSummarised() {
        // The errors are 0, 0.5, 0.25 and, where the exact value is zero, 0.25.
        assertEquals(
                new ErrorStatistics(0, 0.5, 0.25, Math.sqrt(0.125 / 4)),
                Elementwise.relativeError(floats(1, 3, -5, 0.25f), gpu.upload(new double[] {1, 2, -4, 0})));
    }

    @OnEachDevice
    void canBeRecorded() {
        var x = floats(1, 2);
        Recording recording = gpu.record(stream -> map("a * x + 1", List.of(2, x), x, stream));
        recording.replay();
        recording.replay();
        holds(x, 7, 11);
    }

    @OnEachDevice
    void badExpressionsAreRefused() {
        var x = floats(1, 2);
        var justX = List.of(x);
        refused("a name or a number at character 4", () -> map("x +", justX, x));
        refused("an operator at character 2", () -> map("x; out[9] = 0", justX, x));
        refused("\")\" at character 3", () -> map("(x", justX, x));
        refused("no function \"sine\"", () -> map("sine(x)", justX, x));
        refused("pow takes 2", () -> map("pow(x)", justX, x));
        refused("an operand for y", () -> map("x + y", justX, x));
        refused("does not use operand 2 (b)", () -> map("x", List.of(x, arg("b", 1)), x));
        refused("integers alone", () -> map("x ^ 2", justX, x));
        refused("does not take complex", () -> map("complex(x, x) < 1", justX, x));
        refused("nests", () -> map("(".repeat(1000) + "x", justX, x));
        refused("limit is 4096", () -> map(" ".repeat(5000) + "x", justX, x));
        holds(x, 1, 2);
    }

    @OnEachDevice
    void badArgumentsAreRefused() {
        var x = floats(ramp(6));
        var z = gpu.allocate(COMPLEX64, 6);
        refused("shapes (6) and (5)", () -> add(x, x.slice(0, 5), x));
        refused("shapes (2, 3) and (3, 2)", () -> add(x.reshape(2, 3), x.reshape(3, 2), x));
        refused("needs (6)", () -> add(x, x, x.slice(0, 5)));
        refused("real part", () -> convert(z, x));
        refused("operand 2", () -> map("x + y", Arrays.asList(x, null), x));
        refused("leaves the source", () -> Elementwise.multiplyAddRegion(1, x, 1, x, Region.of(4).from(3)));
        refused("four complex numbers", () -> Elementwise.fillDiagonal2x2(new Complex(1, 0), z));
        refused("an input has 6", () -> multiply2x2(z, z, z.slice(0, 4)));
        refused("convert one", () -> allEqual(x, z));
        try (Device other = Device.open("emulator")) {
            refused("another device", () -> add(x, other.allocate(FLOAT32, 6), x));
        }
        assertThrows(NullPointerException.class, () -> map(null, List.of(x), x));
        z.close();
        closed(() -> absolute(z, x));
        holds(x, ramp(6));
    }

    private static float[] ramp(int count) {
        return narrow(widen(counting(count)));
    }
}
