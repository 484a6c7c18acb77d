package dev.tercet.tests;

import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.repeated;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tercet.Backend;
import dev.tercet.Device;
import dev.tercet.DeviceEvent;
import dev.tercet.DeviceStream;
import dev.tercet.Grid;
import dev.tercet.KernelModule;
import dev.tercet.NativeBuffer;
import dev.tercet.PinnedBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

final class StreamsTest extends DeviceSuite {
    @OnEachDevice
    void eventsOrderTwoStreams() {
        var module = load("basics.cl");
        var first = gpu.createStream();
        var second = gpu.createStream();
        var x = ints(1, 2);
        delay(module, first);
        module.launch(first, "add", Grid.over(x), x, 10);
        second.waitFor(first.record());
        module.launch(second, "twice", Grid.over(x), x);
        same(x.download(second), 22, 24);
    }

    @OnEachDevice
    void aNewBufferIsReadyOnEveryStream() {
        var other = gpu.createStream();
        ints(repeated(100, 7)).close();
        delay(load("basics.cl"), gpu.defaultStream());
        var zeros = gpu.allocate(INT32, 100);
        var ones = ints(repeated(100, 1));
        same(zeros.download(other), new int[100]);
        same(ones.download(other), repeated(100, 1));
    }

    @OnEachDevice
    void thePoolKeepsMemoryThatAnotherStreamUses() {
        var slow = gpu.createStream();
        var x = gpu.allocate(INT32, 1000);
        delay(load("basics.cl"), slow);
        x.fill(5, slow);
        x.close();
        var y = gpu.allocate(INT32, 1000);
        gpu.synchronize();
        holds(y, new int[1000]);
    }

    @OnEachDevice
    void eventsTimeTheWorkBetweenThem() {
        var module = load("basics.cl");
        var stream = gpu.createStream();
        DeviceEvent start = stream.record();
        delay(module, stream);
        DeviceEvent end = stream.record();
        assertTrue(end.elapsedSince(start).toNanos() > 0);
        assertTrue(start.isComplete() && end.isComplete());
    }

    @OnEachDevice
    void completionCanBeAwaited() {
        var module = load("basics.cl");
        var stream = gpu.createStream();
        var x = ints(0);
        List<CompletableFuture<Void>> completions = new ArrayList<>();
        delay(module, stream);
        for (int i = 0; i < 100; i++) {
            module.launch(stream, "add", Grid.items(1), x, 1);
            completions.add(stream.completion());
        }
        completions.forEach(CompletableFuture::join);
        holds(x, 100);
    }

    @OnEachDevice
    void aClosedStreamFinishesItsWork() {
        var stream = gpu.createStream();
        var x = gpu.allocate(INT32, 3);
        delay(load("basics.cl"), stream);
        x.fill(4, stream);
        stream.close();
        closed(() -> x.fill(5, stream));
        gpu.synchronize();
        holds(x, 4, 4, 4);
    }

    @OnEachDevice
    void aStreamOfAnotherDeviceIsRefused() {
        try (Device other = Device.open(selector)) {
            refused("another device", () -> ints(0).fill(1, other.createStream()));
        }
    }

    @OnEachDevice
    void pinnedBuffersCopyAsynchronously() {
        var stream = gpu.createStream();
        PinnedBuffer<IntBuffer> host = gpu.allocatePinned(INT32, 8);
        var x = gpu.allocate(INT32, 4);
        host.buffer().put(counting(4, 1));
        x.copyFromAsync(host.slice(0, 4), stream);
        load("basics.cl").launch(stream, "twice", Grid.over(x), x);
        x.slice(1, 3).copyToAsync(host.slice(4, 4), stream);
        stream.synchronize();
        assertEquals(IntBuffer.wrap(new int[] {1, 2, 3, 4, 4, 6, 8, 0}), host.buffer());
        refused("only 4", () -> x.copyFromAsync(host, stream));
    }

    @OnEachDevice
    void pinnedMemoryStaysValidAfterClosing() {
        IntBuffer memory = viewOfAClosedBuffer();
        gpu.close();
        System.gc();
        assertEquals(42, memory.get(999999));
    }

    @OnEachDevice
    void aWrappedBufferSharesMemoryAndIsNotOwned() {
        var x = ints(counting(4));
        gpu.synchronize();
        try (var alias = gpu.wrap(x.slice(1, 2).nativeHandle(), INT32, 2)) {
            load("basics.cl").launch("twice", Grid.over(alias), alias);
        }
        holds(x, 0, 2, 4, 3);
        refused("null", () -> gpu.wrap(new NativeBuffer(0, 0), INT32, 1));
    }

    @OnEachDevice
    void aWrappedStreamIsTheSameQueue() {
        assumeFalse(isOn(Backend.EMULATOR), "the emulator has no native streams");
        var module = load("basics.cl");
        var stream = gpu.createStream();
        var x = ints(1);
        try (DeviceStream alias = gpu.wrapStream(stream.nativeHandle())) {
            delay(module, alias);
            module.launch(alias, "add", Grid.items(1), x, 2);
        }
        same(x.download(stream), 3);
    }

    /** Queues a few milliseconds of work, so that whatever is not ordered after it overtakes it. */
    private void delay(KernelModule module, DeviceStream stream) {
        module.launch(stream, "spin", Grid.items(1), gpu.allocate(stream, INT32, 1), 2000000);
    }

    private IntBuffer viewOfAClosedBuffer() {
        var host = gpu.allocatePinned(INT32, 1000000);
        host.buffer().put(999999, 42);
        host.close();
        closed(() -> gpu.allocate(INT32, 1000000).copyFromAsync(host, null));
        return host.buffer();
    }
}
