package dev.tercet;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;

/**
 * Operations that move elements about, as NumPy's do. The output holds the input's type. It has the result's shape, or
 * is flat and at least as long; it may be the input. An axis below zero counts from the last, and a list with one entry
 * per axis may leave out the first axes, which are then a batch.
 */
public final class Layout {
    private Layout() {}

    /** Moves the zero frequency to the middle of these axes, or of all if none is given. */
    public static void fftShift(DeviceBuffer input, DeviceBuffer output, int... axes) {
        fftShift(input, output, axes, null);
    }

    /** The same on a stream. */
    public static void fftShift(DeviceBuffer input, DeviceBuffer output, int[] axes, DeviceStream stream) {
        Native.fftShift(input, output, words(axes), stream);
    }

    /** Undoes {@code fftShift}, from which it differs on odd lengths. */
    public static void ifftShift(DeviceBuffer input, DeviceBuffer output, int... axes) {
        ifftShift(input, output, axes, null);
    }

    /** The same on a stream. */
    public static void ifftShift(DeviceBuffer input, DeviceBuffer output, int[] axes, DeviceStream stream) {
        Native.ifftShift(input, output, words(axes), stream);
    }

    /** Moves elements towards the end of each axis by its shift; those that pass the end come round to the start. */
    public static void roll(DeviceBuffer input, DeviceBuffer output, long... shifts) {
        roll(input, output, shifts, null);
    }

    /** The same on a stream. */
    public static void roll(DeviceBuffer input, DeviceBuffer output, long[] shifts, DeviceStream stream) {
        Native.roll(input, output, shifts, stream);
    }

    /** Rolls one axis. */
    public static void rollAxis(DeviceBuffer input, DeviceBuffer output, int axis, long shift) {
        rollAxis(input, output, axis, shift, 0, null);
    }

    /** The same, leaving the elements before index {@code first} where they are. */
    public static void rollAxis(DeviceBuffer input, DeviceBuffer output, int axis, long shift, long first) {
        rollAxis(input, output, axis, shift, first, null);
    }

    /** The same on a stream. */
    public static void rollAxis(
            DeviceBuffer input, DeviceBuffer output, int axis, long shift, long first, DeviceStream stream) {
        Native.rollAxis(input, output, axis, shift, first, stream);
    }

    /** The output's axis i is the input's {@code axes[i]}. With none given, the axes are reversed. */
    public static void transpose(DeviceBuffer input, DeviceBuffer output, int... axes) {
        transpose(input, output, axes, null);
    }

    /** The same on a stream. */
    public static void transpose(DeviceBuffer input, DeviceBuffer output, int[] axes, DeviceStream stream) {
        Native.transpose(input, output, words(axes), stream);
    }

    /** Adds constants at both ends of each axis. */
    public static void pad(DeviceBuffer input, DeviceBuffer output, List<Padding> padding) {
        pad(input, output, padding, PadMode.CONSTANT, null);
    }

    /** The same in any mode. */
    public static void pad(DeviceBuffer input, DeviceBuffer output, List<Padding> padding, PadMode mode) {
        pad(input, output, padding, mode, null);
    }

    /** The same on a stream. */
    public static void pad(
            DeviceBuffer input, DeviceBuffer output, List<Padding> padding, PadMode mode, DeviceStream stream) {
        long[] words = new long[4 * padding.size()]; // What tercet::glue::paddings_in reads.
        int next = 0;
        for (Padding axis : padding) {
            words[next++] = axis.before();
            words[next++] = axis.after();
            words[next++] = Double.doubleToRawLongBits(axis.valueBefore());
            words[next++] = Double.doubleToRawLongBits(axis.valueAfter());
        }
        Native.pad(input, output, words, mode, stream);
    }

    /**
     * Pads, crops or reorders by one to three index maps: {@code output[y, x] = input[maps[0][y], maps[1][x]]}. An index
     * outside its axis gives zero.
     */
    public static void gather(DeviceBuffer input, List<DeviceInts> maps, DeviceBuffer output) {
        gather(input, maps, output, null);
    }

    /** The same on a stream. */
    public static void gather(DeviceBuffer input, List<DeviceInts> maps, DeviceBuffer output, DeviceStream stream) {
        List<DeviceInts> held = List.copyOf(maps);
        Native.gather(input, addresses(held), output, stream);
        Reference.reachabilityFence(held);
    }

    /**
     * The median of a window of 1 to 255 rows and columns, over the last two axes of real numbers, with symmetric
     * borders. An even window reaches further back than forward and gives the upper median, as in SciPy. NaN sorts last.
     */
    public static void medianFilter(DeviceBuffer input, DeviceBuffer output, int rows, int columns) {
        medianFilter(input, output, rows, columns, PadMode.SYMMETRIC, null);
    }

    /** The same with any border. */
    public static void medianFilter(DeviceBuffer input, DeviceBuffer output, int rows, int columns, PadMode border) {
        medianFilter(input, output, rows, columns, border, null);
    }

    /** The same on a stream. */
    public static void medianFilter(
            DeviceBuffer input, DeviceBuffer output, int rows, int columns, PadMode border, DeviceStream stream) {
        Native.medianFilter(input, output, rows, columns, border, stream);
    }

    /** What tercet::glue::buffers_at reads. */
    static long[] addresses(List<? extends DeviceBuffer> buffers) {
        return buffers.stream().mapToLong(buffer -> AnyBufferRef.getCPtr(buffer.ref)).toArray();
    }

    private static long[] words(int[] axes) {
        long[] words = new long[axes.length];
        Arrays.setAll(words, i -> axes[i]);
        return words;
    }
}
