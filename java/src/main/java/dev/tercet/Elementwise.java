package dev.tercet;

import java.lang.ref.Reference;
import java.util.List;

/**
 * Operations on corresponding elements of buffers. Their numeric types may differ: the result is converted to the
 * output's. The inputs have one shape, and a flat output may be longer. An output may be, or overlap, an input.
 */
public final class Elementwise {
    private static final Grid NO_GRID = Grid.items(0);

    private Elementwise() {}

    /**
     * Computes an expression such as {@code a * x + y} for every element, in one kernel. Each operand is a buffer, a
     * number or a {@link Complex}. Those that are not a {@link NamedArg} take the expression's names in order of
     * appearance.
     */
    public static void map(String expression, List<?> operands, DeviceBuffer output) {
        map(expression, operands, output, null);
    }

    /** The same on a stream. */
    public static void map(String expression, List<?> operands, DeviceBuffer output, DeviceStream stream) {
        Object[] values = operands.toArray();
        Native.mapMessage(expression, message(values), output, stream);
        Reference.reachabilityFence(values);
    }

    /** output = x + y. */
    public static void add(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output) {
        add(x, y, output, null);
    }

    /** The same on a stream. */
    public static void add(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.add(x, y, output, stream);
    }

    /** output = x - y. */
    public static void subtract(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output) {
        subtract(x, y, output, null);
    }

    /** The same on a stream. */
    public static void subtract(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.subtract(x, y, output, stream);
    }

    /** output = x y. */
    public static void multiply(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output) {
        multiply(x, y, output, null);
    }

    /** The same on a stream. */
    public static void multiply(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.multiply(x, y, output, stream);
    }

    /** output = x / y, which for an integer output is integer division. */
    public static void divide(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output) {
        divide(x, y, output, null);
    }

    /** The same on a stream. */
    public static void divide(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.divide(x, y, output, stream);
    }

    /** output = a x. */
    public static void scale(double a, DeviceBuffer x, DeviceBuffer output) {
        scale(a, x, output, null);
    }

    /** The same on a stream. */
    public static void scale(double a, DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        scale(new Complex(a, 0), x, output, stream);
    }

    /** The same with a complex factor. */
    public static void scale(Complex a, DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.scaleBy(a.real(), a.imaginary(), x, output, stream);
    }

    /** output = a x + b y. */
    public static void multiplyAdd(double a, DeviceBuffer x, double b, DeviceBuffer y, DeviceBuffer output) {
        multiplyAdd(a, x, b, y, output, null);
    }

    /** The same on a stream. */
    public static void multiplyAdd(
            double a, DeviceBuffer x, double b, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        multiplyAdd(new Complex(a, 0), x, new Complex(b, 0), y, output, stream);
    }

    /** The same with complex factors. */
    public static void multiplyAdd(
            Complex a, DeviceBuffer x, Complex b, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.multiplyAddBy(a.real(), a.imaginary(), x, b.real(), b.imaginary(), y, output, stream);
    }

    /** y = a x + b y within a region, whose source is x and whose destination is y. */
    public static void multiplyAddRegion(double a, DeviceBuffer x, double b, DeviceBuffer y, Region region) {
        multiplyAddRegion(a, x, b, y, region, null);
    }

    /** The same on a stream. */
    public static void multiplyAddRegion(
            double a, DeviceBuffer x, double b, DeviceBuffer y, Region region, DeviceStream stream) {
        multiplyAddRegion(new Complex(a, 0), x, new Complex(b, 0), y, region, stream);
    }

    /** The same with complex factors. */
    public static void multiplyAddRegion(
            Complex a, DeviceBuffer x, Complex b, DeviceBuffer y, Region region, DeviceStream stream) {
        Native.multiplyAddRegionBy(a.real(), a.imaginary(), x, b.real(), b.imaginary(), y, region.toNative(), stream);
    }

    /** output = |x|. */
    public static void absolute(DeviceBuffer x, DeviceBuffer output) {
        absolute(x, output, null);
    }

    /** The same on a stream. */
    public static void absolute(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.absolute(x, output, stream);
    }

    /** The real parts. */
    public static void realPart(DeviceBuffer x, DeviceBuffer output) {
        realPart(x, output, null);
    }

    /** The same on a stream. */
    public static void realPart(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.realPart(x, output, stream);
    }

    /** The imaginary parts. */
    public static void imaginaryPart(DeviceBuffer x, DeviceBuffer output) {
        imaginaryPart(x, output, null);
    }

    /** The same on a stream. */
    public static void imaginaryPart(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.imaginaryPart(x, output, stream);
    }

    /**
     * Converts to the output's type. Integers wrap. A floating-point number becomes the nearest integer toward zero
     * that fits, and NaN becomes 0.
     */
    public static void convert(DeviceBuffer x, DeviceBuffer output) {
        convert(x, output, null);
    }

    /** The same on a stream. */
    public static void convert(DeviceBuffer x, DeviceBuffer output, DeviceStream stream) {
        Native.convert(x, output, stream);
    }

    /**
     * Products of 2x2 matrices, each of four complex numbers. An input with one real or complex number for each matrix
     * of the output holds multiples of the identity.
     */
    public static void multiply2x2(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output) {
        multiply2x2(x, y, output, null);
    }

    /** The same on a stream. */
    public static void multiply2x2(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream stream) {
        Native.multiply2x2(x, y, output, stream);
    }

    /** Sets every 2x2 matrix to a multiple of the identity. */
    public static void fillDiagonal2x2(Complex value, DeviceBuffer output) {
        fillDiagonal2x2(value, output, null);
    }

    /** The same on a stream. */
    public static void fillDiagonal2x2(Complex value, DeviceBuffer output, DeviceStream stream) {
        Native.fillDiagonalWith(value.real(), value.imaginary(), output, stream);
    }

    /** Whether two buffers of one type have the same shape and values. NaN equals nothing. Waits for the stream. */
    public static boolean allEqual(DeviceBuffer x, DeviceBuffer y) {
        return allEqual(x, y, null);
    }

    /** The same on a stream. */
    public static boolean allEqual(DeviceBuffer x, DeviceBuffer y, DeviceStream stream) {
        return Native.allEqual(x, y, stream);
    }

    /**
     * Statistics of |approximate - exact| / |exact|, or of the difference alone where the exact value is zero. Waits
     * for the stream.
     */
    public static ErrorStatistics relativeError(DeviceBuffer approximate, DeviceBuffer exact) {
        return relativeError(approximate, exact, null);
    }

    /** The same on a stream. */
    public static ErrorStatistics relativeError(DeviceBuffer approximate, DeviceBuffer exact, DeviceStream stream) {
        ErrorStatisticsRef error = Native.relativeError(approximate, exact, stream);
        return new ErrorStatistics(error.getMin(), error.getMax(), error.getMean(), error.getStandardDeviation());
    }

    /** It holds only the addresses of the buffers, which the caller keeps reachable. */
    static long[] message(Object[] operands) {
        return LaunchMessage.of(NO_GRID, operands);
    }
}
