package dev.tercet.tests;

import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Device;
import dev.tercet.DeviceGroup;
import dev.tercet.Grid;

final class GroupsTest extends DeviceSuite {
    @OnEachDevice
    void runEveryBlockOnceAcrossBackends() {
        try (var group = new DeviceGroup(gpu, Device.open("emulator:fast"))) {
            var modules = group.devices().stream().map(device -> device.load(dataPath("kernels/basics.cl"))).toList();
            int[] results = new int[40];
            group.runBlocks(40, (index, block) -> {
                var x = group.devices().get(index).upload(new int[] {(int) block});
                modules.get(index).launch("add", Grid.items(1), x, 1);
                results[(int) block] += x.download()[0];
            });
            same(results, counting(40, 1));
        }
    }

    @OnEachDevice
    void oneFailureStopsTheRest() {
        try (var group = DeviceGroup.open("emulator," + selector)) {
            assertTrue(group.devices().size() >= 2);
            raises(ArithmeticException.class, "block three", () -> group.runBlocks(1L << 60, (index, block) -> {
                if (block == 3) {
                    throw new ArithmeticException("block three");
                }
            }));
        }
    }
}
