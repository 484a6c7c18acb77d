package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.Layout.fftShift;
import static dev.tercet.Layout.gather;
import static dev.tercet.Layout.ifftShift;
import static dev.tercet.Layout.medianFilter;
import static dev.tercet.Layout.pad;
import static dev.tercet.Layout.roll;
import static dev.tercet.Layout.rollAxis;
import static dev.tercet.Layout.transpose;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;

import dev.tercet.DeviceInts;
import dev.tercet.PadMode;
import dev.tercet.Padding;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The expected values are NumPy's and SciPy's. */
final class LayoutTest extends DeviceSuite {
    @OnEachDevice
    void shiftsOddAndEvenAxes() {
        holds(shifted((x, y) -> fftShift(x, y)), 5, 3, 4, 2, 0, 1);
        holds(shifted((x, y) -> ifftShift(x, y)), 4, 5, 3, 1, 2, 0);
        holds(shifted((x, y) -> fftShift(x, y, -1)), 2, 0, 1, 5, 3, 4);
        holds(shifted((x, y) -> roll(x, y, 1, -1)), 4, 5, 3, 1, 2, 0);
        holds(shifted((x, y) -> roll(x, y, 7)), 2, 0, 1, 5, 3, 4);
        holds(shifted((x, y) -> rollAxis(x, y, 0, 1)), 3, 4, 5, 0, 1, 2);
    }

    @OnEachDevice
    void worksInPlace() {
        var x = ints(counting(8));
        fftShift(x.reshape(2, 4), x);
        holds(x, 6, 7, 4, 5, 2, 3, 0, 1);
        ifftShift(x.slice(1, 5), x.slice(1, 5));
        holds(x, 6, 5, 2, 3, 7, 4, 0, 1);
        rollAxis(x.reshape(2, 4), x, 1, 1, 1);
        holds(x, 6, 3, 5, 2, 7, 1, 4, 0);
        transpose(x.slice(0, 6).reshape(2, 3), x.slice(2, 6));
        holds(x, 6, 3, 6, 2, 3, 7, 5, 1);
    }

    @OnEachDevice
    void transposesAnyAxes() {
        holds(resultOf(counting(12), 12, (x, y) -> transpose(x.reshape(2, 3, 2), y, 2, 0, 1)),
                0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11);
        holds(resultOf(counting(70 * 130), 70 * 130, (x, y) -> transpose(x.reshape(70, 130), y.reshape(130, 70))),
                IntStream.range(0, 70 * 130).map(i -> i % 70 * 130 + i / 70).toArray());
    }

    @OnEachDevice
    void padsInEveryMode() {
        holds(padded(PadMode.CONSTANT), 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0);
        holds(padded(PadMode.EDGE), 1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3);
        holds(padded(PadMode.REFLECT), 2, 1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3);
        holds(padded(PadMode.SYMMETRIC), 2, 3, 3, 2, 1, 1, 2, 3, 3, 2, 1, 1);
        holds(padded(PadMode.WRAP), 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1);
    }

    @OnEachDevice
    void padsWithAConstantForEachSide() {
        var sides = List.of(new Padding(1, 1, 1, 2), new Padding(1, 2, 3, -4));
        holds(resultOf(counting(2, 5), 15, (x, y) -> pad(x.reshape(1, 2), y, sides)),
                3, 1, 1, -4, -4, 3, 5, 6, -4, -4, 3, 2, 2, -4, -4);
        var pairs = gpu.allocate(COMPLEX64, 3);
        pad(floats(1, 2).cast(COMPLEX64), pairs, List.of(new Padding(1, 1, 0.5, -1)));
        holds(pairs, 0.5f, 0, 1, 2, -1, 0);
    }

    @OnEachDevice
    void gathersByIndexMaps() {
        var maps = List.of(ints(1, 0), ints(2, 2, -1, 0, 3));
        holds(resultOf(counting(6, 1), 10, (x, y) -> gather(x.reshape(2, 3), maps, y)), 6, 6, 0, 4, 0, 3, 3, 0, 1, 0);
    }

    @OnEachDevice
    void filtersByMedian() {
        holds(filtered(3, 3, PadMode.SYMMETRIC), 7, 7, 4, 4, 5, 5, 6, 6, 5, 5, 7, 10);
        holds(filtered(3, 3, PadMode.CONSTANT), 0, 3, 2, 0, 1, 5, 6, 4, 0, 3, 4, 0);
        holds(filtered(2, 2, PadMode.EDGE), 9, 9, 8, 8, 9, 7, 7, 6, 5, 5, 7, 10);
        var row = floats(-1, Float.NaN, -3, 2).reshape(1, 4);
        medianFilter(row, row, 1, 3);
        holds(row, -1, -1, 2, 2);
    }

    @OnEachDevice
    void takesEmptyArraysAndStreams() {
        var empty = gpu.allocate(INT32, 2, 0);
        fftShift(empty, empty);
        medianFilter(empty, empty, 3, 3);
        var x = gpu.allocate(INT32, 4);
        var recording = gpu.record(stream -> {
            pad(empty, x, List.of(new Padding(1, 1, 7, 8)), PadMode.CONSTANT, stream);
            transpose(x.reshape(2, 2), x, new int[0], stream);
        });
        holds(x, 0, 0, 0, 0);
        recording.replay();
        holds(x, 7, 7, 8, 8);
    }

    @OnEachDevice
    void refusesBadArguments() {
        var x = gpu.allocate(INT32, 2, 3);
        var flat = gpu.allocate(INT32, 100);
        refused("has the shape (3, 2)", () -> transpose(x, x));
        refused("at least 6 elements", () -> fftShift(x, flat.slice(0, 5)));
        refused("holds int32", () -> fftShift(x, flat.cast(FLOAT32)));
        refused("no axis -3", () -> fftShift(x, x, -3));
        refused("named twice", () -> transpose(x, flat, 1, -1));
        refused("name all 2", () -> transpose(x, flat, 0));
        refused("3 shifts", () -> roll(x, x, 1, 1, 1));
        refused("first index 4", () -> rollAxis(x, x, 1, 1, 4));
        refused("cannot add -1", () -> pad(x, flat, List.of(new Padding(-1, 0))));
        refused("cannot hold the value 0.5", () -> pad(x, flat, List.of(new Padding(1, 0, 0.5, 0))));
        refused("constant mode alone", () -> pad(x, flat, List.of(new Padding(1, 0, 1, 0)), PadMode.EDGE));
        refused("empty axis", () -> pad(flat.slice(0, 0), flat, List.of(new Padding(1, 0)), PadMode.WRAP));
        refused("flat list", () -> gather(x, List.of(x), flat));
        refused("window of 0 by 3", () -> medianFilter(x, x, 0, 3));
        refused("not an image", () -> medianFilter(flat, flat, 3, 3));
        flat.close();
        closed(() -> fftShift(x, flat));
    }

    /** What the work makes of these values, in an output of {@code count} elements. Both are views at odd offsets. */
    private DeviceInts resultOf(int[] values, long count, BiConsumer<DeviceInts, DeviceInts> work) {
        var input = gpu.allocate(INT32, values.length + 1).slice(1, values.length);
        var output = gpu.allocate(INT32, count + 3).slice(3, count);
        input.copyFrom(values);
        work.accept(input, output);
        return output;
    }

    private DeviceInts shifted(BiConsumer<DeviceInts, DeviceInts> work) {
        return resultOf(counting(6), 6, (x, y) -> work.accept(x.reshape(2, 3), y));
    }

    private DeviceInts padded(PadMode mode) {
        return resultOf(counting(3, 1), 12, (x, y) -> pad(x, y, List.of(new Padding(5, 4)), mode));
    }

    private DeviceInts filtered(int rows, int columns, PadMode border) {
        int[] image = {9, 1, 8, 2, 3, 7, 4, 6, 5, 0, 11, 10};
        return resultOf(image, 12, (x, y) -> medianFilter(x.reshape(3, 4), y, rows, columns, border));
    }
}
