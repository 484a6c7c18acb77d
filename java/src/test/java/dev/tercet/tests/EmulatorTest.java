package dev.tercet.tests;

import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.contains;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.Device;
import dev.tercet.DeviceOptions;
import dev.tercet.Dim3;
import dev.tercet.FaultKind;
import dev.tercet.Grid;
import dev.tercet.KernelFaultException;
import dev.tercet.KernelModule;
import java.time.Duration;
import org.junit.jupiter.api.Test;

final class EmulatorTest extends DeviceSuite {
    @Test
    void aFaultNamesTheLineTheThreadAndTheElement() {
        open("emulator").launch("shift", Grid.blocks(2).threads(32), gpu.allocate(FLOAT32, 64), gpu.allocate(FLOAT32, 64));
        var fault = nextFault(FaultKind.OUT_OF_BOUNDS_READ);
        assertEquals("shift", fault.kernel());
        assertTrue(fault.file().endsWith("faults.cl"));
        assertEquals(5, fault.line());
        assertEquals(new Dim3(1, 0, 0), fault.block());
        assertEquals(new Dim3(31, 0, 0), fault.thread());
        assertEquals("in", fault.parameter());
        assertEquals(64, fault.index());
        assertEquals(64, fault.length());
        contains(fault.getMessage(), "faults.cl:5: thread (31, 0, 0) of block (1, 0, 0) reads in[64]");
    }

    @Test
    void aWriteOutsideAViewIsStoppedAndTheDeviceGoesOn() {
        var module = open("emulator");
        var x = gpu.allocate(INT32, 4);
        module.launch("mark", Grid.items(1), x.slice(1, 2), -1);
        var fault = nextFault(FaultKind.OUT_OF_BOUNDS_WRITE);
        assertEquals(-1, fault.index());
        assertEquals(2, fault.length());
        module.launch("mark", Grid.items(1), x.slice(1, 2), 1);
        holds(x, 0, 0, 1, 0);
    }

    @Test
    void aNullPointerIsAFault() {
        open("emulator").launch("mark", Grid.items(1), null, 0);
        nextFault(FaultKind.NULL_POINTER);
    }

    @Test
    void divisionByZeroIsAFault() {
        open("emulator").launch("divide", Grid.items(2), ints(7, 8), 0);
        assertEquals(10, nextFault(FaultKind.DIVISION_BY_ZERO).line());
    }

    @Test
    void aDivergentBarrierNamesBothLines() {
        open("emulator").launch("diverge", Grid.blocks(1).threads(4), gpu.allocate(INT32, 4));
        var fault = nextFault(FaultKind.BARRIER_DIVERGENCE);
        assertEquals(14, fault.line());
        assertEquals(17, fault.otherLine());
    }

    @Test
    void anEndlessKernelMeetsTheTimeLimit() {
        open("emulator", DeviceOptions.DEFAULT.kernelTimeLimit(Duration.ofMillis(50))).launch("spin", Grid.items(1), ints(0));
        assertEquals(21, nextFault(FaultKind.TIMEOUT).line());
    }

    @Test
    void aFailedAssertionIsQuoted() {
        open("emulator").launch("require_positive", Grid.items(3), ints(1, 0, 1));
        contains(nextFault(FaultKind.ASSERTION).getMessage(),
                "faults.cl:24: thread (1, 0, 0) of block (0, 0, 0) finds `x[get_global_id(0)] > 0`");
    }

    @Test
    void outputCanBeCaptured() {
        open("emulator", DeviceOptions.DEFAULT.captureOutput(true)).launch("greet", Grid.items(2), 0.5f);
        assertEquals("item 0: 0.50\nitem 1: 0.50\n", gpu.takeOutput());
        assertEquals("", gpu.takeOutput());
    }

    @Test
    void strictModeNamesBothLinesOfARace() {
        var module = open("emulator:strict");
        var x = ints(counting(64));
        module.launch("reverse", Grid.blocks(1).threads(64), x, 1);
        holds(x.slice(0, 1), 63);

        module.launch("keep_last", Grid.blocks(2).threads(1), x);
        var fault = nextFault(FaultKind.DATA_RACE);
        assertEquals(34, fault.line());
        assertEquals(34, fault.otherLine());
        assertEquals(new Dim3(1, 0, 0), fault.block());
    }

    @Test
    void strictModeFindsAMissingBarrier() {
        open("emulator:strict").launch("reverse", Grid.blocks(1).threads(64), ints(counting(64)), 0);
        var fault = nextFault(FaultKind.DATA_RACE);
        assertEquals("tile", fault.parameter());
        assertEquals(29, fault.line());
        assertEquals(31, fault.otherLine());
    }

    @Test
    void strictModeFindsAnUninitialisedRead() {
        var module = open("emulator:strict");
        var input = gpu.allocateUninitialized(FLOAT32, 8);
        input.slice(0, 4).fill(1);
        module.launch("shift", Grid.items(7), input, gpu.allocate(FLOAT32, 7));
        assertEquals(4, nextFault(FaultKind.UNINITIALIZED_READ).index());
    }

    @Test
    void strictModeFindsAMissingEvent() {
        var module = open("emulator:strict");
        var first = gpu.createStream();
        var second = gpu.createStream();
        var x = gpu.allocate(INT32, 4);
        x.fill(8, first);
        second.waitFor(first.record());
        module.launch(second, "divide", Grid.items(4), x, 2);
        same(x.download(second), 4, 4, 4, 4);

        x.fill(8, first);
        module.launch(second, "divide", Grid.items(4), x, 2);
        String message = nextFault(FaultKind.STREAM_RACE).getMessage();
        contains(message, "kernel divide");
        contains(message, "a fill");
    }

    private KernelModule open(String mode) {
        return open(mode, DeviceOptions.DEFAULT);
    }

    /** Opens {@code gpu}, and loads the kernels that go wrong. */
    private KernelModule open(String mode, DeviceOptions options) {
        gpu = Device.open(mode, options);
        return load("faults.cl");
    }

    private KernelFaultException nextFault(FaultKind kind) {
        var fault = assertThrowsExactly(KernelFaultException.class, gpu::synchronize);
        assertEquals(kind, fault.kind(), fault.getMessage());
        return fault;
    }
}
