package dev.tercet;

import java.lang.ref.Reference;
import java.util.List;

/**
 * Reductions, prefix sums and histograms. A method that returns a number waits for the stream. On one device, the
 * same input gives the same bits on every run.
 */
public final class Reduce {
    private Reduce() {}

    /** The sum of integers, in 64 bits. */
    public static long sum(DeviceBuffer x) {
        return asLong(x, Reduction.SUM, null);
    }

    /** The sum. */
    public static float sum(DeviceFloats x) {
        return asFloat(x, Reduction.SUM, null);
    }

    /** The sum. */
    public static double sum(DeviceDoubles x) {
        return asDouble(x, Reduction.SUM, null);
    }

    /** The sum. */
    public static Complex sum(DeviceComplexFloats x) {
        return asComplexFloat(x, Reduction.SUM, null);
    }

    /** The sum. */
    public static Complex sum(DeviceComplexDoubles x) {
        return asComplexDouble(x, Reduction.SUM, null);
    }

    /** The product of integers, in 64 bits. */
    public static long product(DeviceBuffer x) {
        return asLong(x, Reduction.PRODUCT, null);
    }

    /** The product. */
    public static float product(DeviceFloats x) {
        return asFloat(x, Reduction.PRODUCT, null);
    }

    /** The product. */
    public static double product(DeviceDoubles x) {
        return asDouble(x, Reduction.PRODUCT, null);
    }

    /** The product. */
    public static Complex product(DeviceComplexFloats x) {
        return asComplexFloat(x, Reduction.PRODUCT, null);
    }

    /** The product. */
    public static Complex product(DeviceComplexDoubles x) {
        return asComplexDouble(x, Reduction.PRODUCT, null);
    }

    /** The mean of integers or doubles. */
    public static double mean(DeviceBuffer x) {
        return asDouble(x, Reduction.MEAN, null);
    }

    /** The mean. */
    public static float mean(DeviceFloats x) {
        return asFloat(x, Reduction.MEAN, null);
    }

    /** The mean. */
    public static Complex mean(DeviceComplexFloats x) {
        return asComplexFloat(x, Reduction.MEAN, null);
    }

    /** The mean. */
    public static Complex mean(DeviceComplexDoubles x) {
        return asComplexDouble(x, Reduction.MEAN, null);
    }

    /** The smallest element of integers. */
    public static long min(DeviceBuffer x) {
        return asLong(x, Reduction.MIN, null);
    }

    /** The smallest element, or NaN if there is one. */
    public static float min(DeviceFloats x) {
        return asFloat(x, Reduction.MIN, null);
    }

    /** The smallest element, or NaN if there is one. */
    public static double min(DeviceDoubles x) {
        return asDouble(x, Reduction.MIN, null);
    }

    /** The largest element of integers. */
    public static long max(DeviceBuffer x) {
        return asLong(x, Reduction.MAX, null);
    }

    /** The largest element, or NaN if there is one. */
    public static float max(DeviceFloats x) {
        return asFloat(x, Reduction.MAX, null);
    }

    /** The largest element, or NaN if there is one. */
    public static double max(DeviceDoubles x) {
        return asDouble(x, Reduction.MAX, null);
    }

    /** The 0-based position of the first smallest element, or of the first NaN. */
    public static long argmin(DeviceBuffer x) {
        return asLong(x, Reduction.ARGMIN, null);
    }

    /** The 0-based position of the first largest element, or of the first NaN. */
    public static long argmax(DeviceBuffer x) {
        return asLong(x, Reduction.ARGMAX, null);
    }

    /** Reduces integers, or finds a position, on a stream or on the default one if it is null. */
    public static long asLong(DeviceBuffer x, Reduction reduction, DeviceStream stream) {
        return toArray(x, new long[1], ElementType.INT64, reduction, stream)[0];
    }

    /** The same with a float result. */
    public static float asFloat(DeviceBuffer x, Reduction reduction, DeviceStream stream) {
        return toArray(x, new float[1], ElementType.FLOAT32, reduction, stream)[0];
    }

    /** The same with a double result, which makes floats add up as doubles. */
    public static double asDouble(DeviceBuffer x, Reduction reduction, DeviceStream stream) {
        return toArray(x, new double[1], ElementType.FLOAT64, reduction, stream)[0];
    }

    /** The same with a complex result. */
    public static Complex asComplexFloat(DeviceBuffer x, Reduction reduction, DeviceStream stream) {
        float[] parts = toArray(x, new float[2], ElementType.COMPLEX64, reduction, stream);
        return new Complex(parts[0], parts[1]);
    }

    /** The same in double precision. */
    public static Complex asComplexDouble(DeviceBuffer x, Reduction reduction, DeviceStream stream) {
        double[] parts = toArray(x, new double[2], ElementType.COMPLEX128, reduction, stream);
        return new Complex(parts[0], parts[1]);
    }

    /** Reduces the integer values of an expression, as {@link Elementwise#map} takes it, which are never stored. */
    public static long mapToLong(String expression, List<?> operands, Reduction reduction, DeviceStream stream) {
        return mapToArray(expression, operands, new long[1], ElementType.INT64, reduction, stream)[0];
    }

    /** The same with a float result. */
    public static float mapToFloat(String expression, List<?> operands, Reduction reduction, DeviceStream stream) {
        return mapToArray(expression, operands, new float[1], ElementType.FLOAT32, reduction, stream)[0];
    }

    /** The same with a double result. */
    public static double mapToDouble(String expression, List<?> operands, Reduction reduction, DeviceStream stream) {
        return mapToArray(expression, operands, new double[1], ElementType.FLOAT64, reduction, stream)[0];
    }

    /** Reduces all of {@code x} to the first element of the output, and does not wait. */
    public static void into(DeviceBuffer x, DeviceBuffer output, Reduction reduction) {
        into(x, output, reduction, null);
    }

    /** The same on a stream. */
    public static void into(DeviceBuffer x, DeviceBuffer output, Reduction reduction, DeviceStream stream) {
        Native.reduceInto(x, output, reduction, stream);
    }

    /**
     * Reduces along one axis, of which -1 is the last. The output is flat, or has the shape of {@code x} with the axis
     * left out or of length 1.
     */
    public static void along(DeviceBuffer x, DeviceBuffer output, Reduction reduction, int axis) {
        along(x, output, reduction, axis, null);
    }

    /** The same on a stream. */
    public static void along(DeviceBuffer x, DeviceBuffer output, Reduction reduction, int axis, DeviceStream stream) {
        Native.reduceAlong(x, output, reduction, axis, stream);
    }

    /** output[i] = x[0] + ... + x[i], added in the output's type. */
    public static void inclusiveSum(DeviceBuffer x, DeviceBuffer output) {
        inclusiveSum(x, output, null);
    }

    /** The same on a stream. */
    public static void inclusiveSum(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.inclusiveSum(x, output, stream);
    }

    /** output[i] = x[0] + ... + x[i - 1], added in the output's type. */
    public static void exclusiveSum(DeviceBuffer x, DeviceBuffer output) {
        exclusiveSum(x, output, null);
    }

    /** The same on a stream. */
    public static void exclusiveSum(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.exclusiveSum(x, output, stream);
    }

    /**
     * Counts values in equal bins, one for each 32- or 64-bit integer of {@code counts}. A bin includes its lower edge,
     * and the last one {@code high} too.
     */
    public static void histogram(DeviceBuffer x, DeviceBuffer counts, double low, double high) {
        histogram(x, counts, low, high, null);
    }

    /** The same on a stream. */
    public static void histogram(DeviceBuffer x, DeviceBuffer counts, double low, double high, DeviceStream stream) {
        Native.histogram(x, counts, low, high, stream);
    }

    private static <A> A toArray(
            DeviceBuffer x, A result, ElementType<?> type, Reduction reduction, DeviceStream stream) {
        Native.reduceToHost(x, HostArray.ofArray(result), type.code, reduction, stream);
        return result;
    }

    private static <A> A mapToArray(
            String expression, List<?> operands, A result, ElementType<?> type, Reduction reduction,
            DeviceStream stream) {
        Library.load();
        Object[] values = operands.toArray();
        Native.mapReduceMessage(
                expression, Elementwise.message(values), HostArray.ofArray(result), type.code, reduction, stream);
        Reference.reachabilityFence(values);
        return result;
    }
}
