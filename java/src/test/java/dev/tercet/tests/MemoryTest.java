package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT16;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.ElementType.INT8;
import static dev.tercet.ElementType.UINT16;
import static dev.tercet.ElementType.UINT32;
import static dev.tercet.ElementType.UINT64;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.repeated;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tercet.Device;
import dev.tercet.ElementType;
import dev.tercet.Grid;
import dev.tercet.Region;
import dev.tercet.TypedBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

final class MemoryTest extends DeviceSuite {
    @OnEachDevice
    void everyElementTypeRoundTrips() {
        List.of(INT8, UINT8).forEach(type -> roundTrips(type, new byte[] {Byte.MIN_VALUE, Byte.MAX_VALUE}));
        List.of(INT16, UINT16).forEach(type -> roundTrips(type, new short[] {Short.MIN_VALUE, Short.MAX_VALUE}));
        List.of(INT32, UINT32).forEach(type -> roundTrips(type, new int[] {Integer.MIN_VALUE, Integer.MAX_VALUE}));
        List.of(INT64, UINT64).forEach(type -> roundTrips(type, new long[] {Long.MIN_VALUE, Long.MAX_VALUE}));
        roundTrips(FLOAT32, new float[] {1.5f, -1e-40f});
        roundTrips(FLOAT64, new double[] {1e300, -2.5});
        roundTrips(COMPLEX64, new float[] {1, 2, 3, 4});
        roundTrips(COMPLEX128, new double[] {1, 2, 3, 4});
    }

    @OnEachDevice
    void copiesOfEverySizeRoundTrip() {
        IntStream.of(1, 1000, 16385, 65537, 300007, 2500009, 10000019).forEach(count -> roundTrips(INT32, counting(count)));
        assertTrue(gpu.memoryUsage().stagingBytes() < 128 << 20);
    }

    @OnEachDevice
    void allocateGivesZerosEvenFromThePool() {
        ints(counting(1000, 1)).close();
        holds(gpu.allocate(INT32, 1000), new int[1000]);
    }

    @OnEachDevice
    void anUploadHasFinishedWithTheArray() {
        for (int count : new int[] {100, 3000000}) {
            int[] values = repeated(count, 1);
            var x = gpu.upload(values);
            Arrays.fill(values, 2);
            holds(x, repeated(count, 1));
        }
    }

    @OnEachDevice
    void copiesTakeOffsetsAndCounts() {
        var x = gpu.allocate(INT32, 6);
        x.slice(1, 3).copyFrom(IntBuffer.wrap(counting(8), 5, 3));
        int[] result = repeated(8, -1);
        x.slice(2, 4).copyTo(IntBuffer.wrap(result, 1, 4));
        same(result, -1, 6, 7, 0, 0, -1, -1, -1);
    }

    @OnEachDevice
    void aDestinationMayBeLongerButNotShorter() {
        var x = ints(1, 2, 3);
        var longer = ints(9, 9, 9, 9);
        x.copyTo(longer);
        longer.copyFrom(new int[] {5});
        holds(longer, 5, 2, 3, 9);

        refused("only 2", () -> x.copyTo(new int[2]));
        refused("only 3", () -> x.copyFrom(new int[4]));
        refused("only 3", () -> longer.copyTo(x));
        holds(x, 1, 2, 3);
    }

    @OnEachDevice
    void overlappingCopiesMoveTheOldValues() {
        var x = ints(counting(6));
        x.slice(0, 4).copyTo(x.slice(2, 4));
        holds(x, 0, 1, 0, 1, 2, 3);
        x.slice(1, 5).copyTo(x);
        holds(x, 1, 0, 1, 2, 3, 3);
    }

    @OnEachDevice
    void fillSetsAViewAlone() {
        var ints = gpu.allocate(INT32, 5);
        ints.slice(1, 3).fill(0x01020304);
        holds(ints, 0, 0x01020304, 0x01020304, 0x01020304, 0);

        var shorts = gpu.allocate(INT16, 3);
        shorts.slice(1, 1).fill((short) 258);
        assertArrayEquals(new short[] {0, 258, 0}, shorts.download());

        var doubles = gpu.allocate(FLOAT64, 3);
        doubles.slice(1, 2).fill(0.1);
        holds(doubles, 0, 0.1, 0.1);

        var pairs = gpu.allocate(COMPLEX128, 2);
        pairs.slice(1, 1).fill(1, -2);
        holds(pairs.cast(FLOAT64), 0, 0, 1, -2);
    }

    @OnEachDevice
    void emptyBuffersDoNothing() {
        try (var empty = gpu.allocate(INT32, 0, 5)) {
            empty.copyFrom(new int[0]);
            empty.fill(1);
            empty.copyTo(ints());
            load("basics.cl").launch("twice", Grid.over(empty), empty);
            assertEquals(0, empty.download().length);
            assertEquals(0, ints(1).slice(1, 0).download().length);
        }
    }

    @OnEachDevice
    void badSizesAreRefused() {
        refused("negative", () -> gpu.allocate(INT32, -1));
        refused("64 bits", () -> gpu.allocate(INT32, 1L << 40, 1L << 40));
        refused("64 bits", () -> gpu.allocate(INT32, 1L << 62));
    }

    @OnEachDevice
    void buffersGoBeyondFourGibibytes() {
        long far = (1L << 32) + 1;
        assumeTrue(gpu.info().maxAllocationBytes() >= far + 7, "the device's buffers are smaller");
        var x = gpu.allocateUninitialized(UINT8, far + 7);
        x.slice(0, 8).fill((byte) 7);
        load("basics.cl").launch("poke", Grid.items(1), x, far, 42);
        assertEquals(42, x.slice(far, 1).download()[0]);
        assertEquals(7, x.slice(1, 1).download()[0]);
    }

    @OnEachDevice
    void regionsCopyBetweenArraysAndBuffers() {
        var image = gpu.allocate(INT32, 3, 4);
        image.copyRegionFrom(counting(10), new long[] {2, 5}, Region.of(2, 2).from(0, 3).to(1, 1));
        holds(image, 0, 0, 0, 0, 0, 3, 4, 0, 0, 8, 9, 0);

        int[] result = repeated(6, -1);
        long[] shape = {2, 3};
        image.copyRegionTo(result, shape, Region.of(2, 2).from(1, 1).to(0, 1));
        same(result, -1, 3, 4, -1, 8, 9);
        refused("leaves the source", () -> image.copyRegionTo(result, shape, Region.of(2, 2).from(2, 1)));
    }

    @OnEachDevice
    void regionsCopyInThreeDimensions() {
        var source = ints(counting(25, -1)).slice(1, 24).reshape(2, 3, 4);
        var target = gpu.allocate(INT32, 2, 2, 3);
        source.copyRegionTo(target, Region.of(2, 2, 2).from(0, 1, 2).to(0, 0, 1));
        holds(target, 0, 6, 7, 0, 10, 11, 0, 18, 19, 0, 22, 23);
        target.copyRegionTo(target, Region.of(2, 2, 2).from(0, 0, 1));
        holds(target, 6, 7, 7, 10, 11, 11, 18, 19, 19, 22, 23, 23);
    }

    @OnEachDevice
    void buffersCopyToOtherDevices() {
        var x = ints(counting(100000));
        for (String name : List.of("emulator", selector)) {
            try (Device other = Device.open(name)) {
                var there = other.allocate(INT32, 100000);
                var back = gpu.allocate(INT32, 99999);
                x.copyTo(there);
                there.slice(1, 99999).copyTo(back);
                holds(back, counting(99999, 1));
            }
        }
    }

    private <B extends TypedBuffer<B, A, ?>, A> void roundTrips(ElementType<B> type, A values) {
        assertTrue(Objects.deepEquals(values, gpu.upload(type, values).download()), type::toString);
    }
}
