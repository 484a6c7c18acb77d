package dev.tercet.tests;

import static dev.tercet.tests.Data.widen;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The FFT tests' reference: the defining sum. Complex numbers are interleaved. */
final class Dft {
    static final double SINGLE_TOLERANCE = 5e-6;
    static final double DOUBLE_TOLERANCE = 1e-13;

    private Dft() {}

    /** Transforms each consecutive array of these lengths. The sign is -1 for forward and 1 for inverse. */
    static double[] direct(double[] input, long[] lengths, int sign) {
        double[] data = input;
        for (int axis = lengths.length - 1, stride = 1; axis >= 0; stride *= (int) lengths[axis--]) {
            int n = (int) lengths[axis];
            double[] cos = IntStream.range(0, n).mapToDouble(k -> Math.cos(2 * Math.PI * k / n)).toArray();
            double[] sin = IntStream.range(0, n).mapToDouble(k -> sign * Math.sin(2 * Math.PI * k / n)).toArray();
            double[] next = new double[data.length];
            for (int i = 0; i < data.length / 2; i++) {
                for (int j = 0, k = i / stride % n; j < n; j++) {
                    int from = 2 * (i + (j - k) * stride);
                    next[2 * i] += data[from] * cos[j * k % n] - data[from + 1] * sin[j * k % n];
                    next[2 * i + 1] += data[from] * sin[j * k % n] + data[from + 1] * cos[j * k % n];
                }
            }
            data = next;
        }
        return data;
    }

    /** The first n/2+1 elements of each row of the forward transform. */
    static double[] realToComplex(double[] input, long... lengths) {
        long n = lengths[lengths.length - 1];
        double[] full = direct(DoubleStream.of(input).flatMap(x -> DoubleStream.of(x, 0)).toArray(), lengths, -1);
        return IntStream.range(0, full.length).filter(i -> i / 2 % n <= n / 2).mapToDouble(i -> full[i]).toArray();
    }

    /** NumPy's irfftn, unnormalised: the real part of the inverse, with bins that stand for two doubled. */
    static double[] complexToReal(double[] half, long[] lengths) {
        int n = (int) lengths[lengths.length - 1];
        int row = 2 * (n / 2 + 1);
        double[] full = new double[half.length / row * 2 * n];
        for (int i = 0; i < half.length; i++) {
            int k = i % row / 2;
            full[i / row * 2 * n + i % row] = half[i] * (k == 0 || 2 * k == n ? 1 : 2);
        }
        double[] signal = direct(full, lengths, 1);
        return IntStream.range(0, signal.length / 2).mapToDouble(i -> signal[2 * i]).toArray();
    }

    static double[] times(double scale, double... values) {
        return DoubleStream.of(values).map(value -> scale * value).toArray();
    }

    /** Bounds the relative L2 error of a float[] or a double[]. */
    static void near(Object array, double[] expected, double tolerance) {
        double[] actual = widen(array);
        assertEquals(expected.length, actual.length);
        double difference = IntStream.range(0, actual.length).mapToDouble(i -> Math.pow(actual[i] - expected[i], 2)).sum();
        assertEquals(0, Math.sqrt(difference / DoubleStream.of(expected).map(value -> value * value).sum()), tolerance);
    }
}
