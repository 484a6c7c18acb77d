import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tercet.CompileOptions;
import dev.tercet.Device;
import dev.tercet.DeviceInts;
import dev.tercet.FaultKind;
import dev.tercet.Grid;
import dev.tercet.KernelFaultException;
import dev.tercet.KernelModule;
import org.junit.jupiter.api.Test;

/** A GPU runs a few threads in step, which can hide a missing barrier. The strict emulator reports it on every run. */
final class ReverseTest {
    @Test
    void hasNoRace() {
        assertArrayEquals(new int[] {4, 3, 2, 1}, reverse(new CompileOptions(), 1, 2, 3, 4));
    }

    @Test
    void racesWithoutItsBarrier() {
        var options = new CompileOptions().define("FORGET_THE_BARRIER");
        var fault = assertThrows(KernelFaultException.class, () -> reverse(options, 1, 2, 3, 4));
        System.out.println(fault.getMessage());
        assertEquals(FaultKind.DATA_RACE, fault.kind());
        assertEquals("x", fault.parameter());
    }

    private static int[] reverse(CompileOptions options, int... values) {
        try (Device gpu = Device.open("emulator:strict")) {
            KernelModule module = gpu.loadResource(ReverseTest.class, "reverse.cl", options);
            DeviceInts x = gpu.upload(values);
            module.launch("reverse", Grid.blocks(1).threads(x.length()), x);
            return x.download();
        }
    }
}
