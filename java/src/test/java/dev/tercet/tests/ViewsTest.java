package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.Grid;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

final class ViewsTest extends DeviceSuite {
    @OnEachDevice
    void shareMemoryWithTheirParent() {
        var x = ints(counting(8));
        var image = x.reshape(2, 4);
        x.slice(4, 2).fill(9);
        assertArrayEquals(new long[] {2, 4}, image.shape());
        holds(image, 0, 1, 2, 3, 9, 9, 6, 7);
    }

    @OnEachDevice
    void nestInKernels() {
        var x = ints(counting(8));
        load("basics.cl").launch("twice", Grid.items(2), x.slice(1, 6).slice(2, 2));
        holds(x, 0, 1, 2, 6, 8, 5, 6, 7);
    }

    @OnEachDevice
    void aKernelDoublesTheSecondHalfThroughACast() {
        var half = ints(counting(1024)).castAt(512, INT32, 512);
        load("basics.cl").launch("twice", Grid.over(half), half);
        int[] result = new int[1024];
        half.copyTo(result);
        same(Arrays.copyOf(result, 512), IntStream.range(512, 1024).map(i -> 2 * i).toArray());
    }

    @OnEachDevice
    void bytesCopyFromACastWithAnOffset() {
        byte[] bytes = new byte[1024];
        new Random(1).nextBytes(bytes);
        assertArrayEquals(Arrays.copyOfRange(bytes, 65, 577), gpu.upload(bytes).castAt(65, UINT8, 512).download());
    }

    @OnEachDevice
    void aCastsOffsetCountsTheNewType() {
        var x = floats(0, 1, 2, 3, 4, 5, 6, 7);
        holds(x.castAt(1, COMPLEX64, 3), 2, 3, 4, 5, 6, 7);
        holds(x.castAt(1, INT32, 1), 0x3F800000);
    }

    @OnEachDevice
    void aCastMayCoverLess() {
        var x = floats(0, 1, 2, 3, 4, 5, 6);
        assertEquals(3, x.cast(COMPLEX64).length());
        holds(x.cast(FLOAT32, 2, 1, 1, 2), 0, 1, 2, 3);
    }

    @OnEachDevice
    void cannotLeaveTheirParent() {
        var x = gpu.allocate(FLOAT32, 8);
        refused("8 elements", () -> x.slice(5, 4));
        refused("offset -1", () -> x.slice(-1, 2));
        refused("4 elements", () -> x.slice(2, 4).slice(0, 5));
        refused("4 elements", () -> x.castAt(2, FLOAT64, 3));
        refused("4294967297", () -> x.slice((1L << 32) + 1, 1));
        refused("(2, 3)", () -> x.reshape(2, 3));
    }

    @OnEachDevice
    void mustBeAlignedForTheirType() {
        refused("multiple of 8", () -> gpu.allocate(FLOAT32, 8).slice(1, 4).cast(FLOAT64));
    }
}
