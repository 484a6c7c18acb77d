package dev.tercet.tests;

import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Device;
import dev.tercet.DeviceInfo;
import dev.tercet.Grid;
import dev.tercet.OutOfDeviceMemoryException;
import java.util.stream.IntStream;

final class DevicesTest extends DeviceSuite {
    @OnEachDevice
    void describeThemselves() {
        DeviceInfo info = gpu.info();
        assertFalse(info.name().isEmpty());
        assertTrue(info.memoryBytes() >= info.maxAllocationBytes());
        assertTrue(info.maxAllocationBytes() >= 128 << 20);
        assertTrue(info.maxThreadsPerBlock() >= 256);
        assertTrue(info.maxSharedBytes() >= 32 << 10);
        assertTrue(info.computeUnits() >= 1);
    }

    @OnEachDevice
    void eachOpenIsIndependent() {
        var ours = ints(2);
        try (Device other = Device.open(selector)) {
            var theirs = other.upload(new int[] {1});
            refused("another device", () -> load("basics.cl").launch("twice", Grid.items(1), theirs));
        }
        holds(ours, 2);
    }

    @OnEachDevice
    void reportMemoryInUse() {
        var x = gpu.allocate(FLOAT32, 1000);
        assertEquals(4000, gpu.memoryUsage().inUseBytes());
        x.close();
        assertEquals(0, gpu.memoryUsage().inUseBytes());
    }

    @OnEachDevice
    void areUsableAfterRunningOutOfMemory() {
        try (Device small = openSmall(1 << 20)) {
            var kept = small.upload(new int[] {7});
            raises(OutOfDeviceMemoryException.class, "1048576", () -> small.allocate(UINT8, 1 << 20));
            raises(OutOfDeviceMemoryException.class, "bytes", () -> gpu.allocate(UINT8, 1L << 50));
            holds(kept, 7);
        }
    }

    @OnEachDevice
    void thePoolGivesMemoryBackBeforeItFails() {
        try (Device small = openSmall(1 << 20)) {
            IntStream.of(600, 700, 1024, 512).forEach(kibibytes -> small.allocate(UINT8, kibibytes << 10).close());
            assertTrue(small.memoryUsage().reservedBytes() <= 1 << 20);
        }
    }
}
