package dev.tercet.tests;

import static dev.tercet.DeviceRandom.bits;
import static dev.tercet.DeviceRandom.normal;
import static dev.tercet.DeviceRandom.uniform;
import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.tercet.Device;
import dev.tercet.DeviceComplexDoubles;
import dev.tercet.RandomKey;
import java.util.Arrays;

final class RandomTest extends DeviceSuite {
    private static final RandomKey KEY = new RandomKey(1);

    @OnEachDevice
    void matchesThePublishedVectors() {
        // Random123's kat_vectors for philox4x32-10. The offset of a 16-byte element counts the generator's blocks.
        var x = gpu.allocate(COMPLEX128, 1);
        bits(x, new RandomKey(0));
        holds(x.cast(INT32), 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8);
        bits(x, new RandomKey(-1, -1, -1));
        holds(x.cast(INT32), 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd);
        bits(x, new RandomKey(0x299f31d0a4093822L, 0x0370734413198a2eL, 0x85a308d3243f6a88L));
        holds(x.cast(INT32), 0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1);
    }

    @OnEachDevice
    void isTheSameOnEveryDevice() {
        try (Device emulator = Device.open("emulator:fast")) {
            same(drawn(gpu), drawn(emulator));
        }
    }

    @OnEachDevice
    void piecesMakeTheSameSequence() {
        var stream = gpu.createStream();
        var whole = gpu.allocate(FLOAT32, 1001);
        var pieces = gpu.allocate(FLOAT32, 1002).slice(1, 1001);
        normal(whole, new RandomKey(7, 1));
        normal(pieces.slice(0, 3), new RandomKey(7, 1), 0, 1, stream);
        normal(pieces.slice(3, 998), new RandomKey(7, 1, 3), 0, 1, stream);
        holds(whole, pieces.download(stream));
        normal(whole, new RandomKey(7, 2));
        assertFalse(Arrays.equals(whole.download(), pieces.download(stream)));
    }

    @OnEachDevice
    void hasTheMomentsAskedFor() {
        var x = gpu.allocate(COMPLEX128, 20000);
        normal(x, KEY, 5, 2);
        assertEquals(0, moment(x, 1), 0.04);
        assertEquals(4, moment(x, 2), 0.12);
        assertEquals(48, moment(x, 4), 3.2);
        uniform(x, KEY, 2, 8);
        assertEquals(0, moment(x, 1), 0.04);
        assertEquals(3, moment(x, 2), 0.06);
    }

    @OnEachDevice
    void neverGivesTheUpperBound() {
        var x = gpu.allocate(FLOAT32, 100);
        float[] ones = new float[100];
        Arrays.fill(ones, 1);
        uniform(x, KEY, 1, Math.nextUp(1f));
        holds(x, ones);
    }

    @OnEachDevice
    void refusesBadArguments() {
        var x = gpu.allocate(FLOAT32, 4);
        uniform(x.slice(0, 0), KEY);
        refused("holds int32", () -> uniform(x.cast(INT32), KEY));
        refused("from 2 to 2", () -> uniform(x, KEY, 2, 2));
        refused("no range of float32", () -> uniform(x, KEY, 0, 1e39));
        refused("deviation -1", () -> normal(x, KEY, 0, -1));
        refused("finite", () -> normal(x, KEY, Double.NaN, 1));
        holds(x, 0, 0, 0, 0);
    }

    private static int[] drawn(Device device) {
        var x = device.allocate(INT32, 40000);
        uniform(x.castAt(0, FLOAT32, 10000), new RandomKey(1, 2), -3, 7);
        normal(x.castAt(10000, FLOAT32, 10000), new RandomKey(1, 3), 0.1, 3);
        uniform(x.castAt(10000, FLOAT64, 5000), new RandomKey(1, 4), -3, 7);
        normal(x.castAt(15000, FLOAT64, 5000), new RandomKey(1, 5), 0.1, 3);
        return x.download();
    }

    private static double moment(DeviceComplexDoubles x, int power) {
        return Arrays.stream(x.download()).map(value -> Math.pow(value - 5, power)).average().orElseThrow();
    }
}
