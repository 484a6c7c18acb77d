package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.INT64;
import static dev.tercet.Precision.SINGLE;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Recording;
import dev.tercet.VectorOptions;
import java.util.stream.IntStream;

final class RecordingsTest extends DeviceSuite {
    @OnEachDevice
    void runOnlyWhenReplayed() {
        var module = load("basics.cl");
        var x = ints(1, 2);
        Recording recording = gpu.record(stream -> {
            IntStream.of(1, 2, 3).forEach(amount -> module.launch(stream, "add", Grid.over(x), x, amount));
            module.launch(stream, "twice", Grid.over(x), x);
        });
        holds(x, 1, 2);
        recording.replay();
        recording.replay();
        holds(x, 40, 44);
    }

    @OnEachDevice
    void holdCopiesFillsFftsAndBlas() {
        var plan = gpu.planFft(FftSpec.real(SINGLE, 4));
        var input = gpu.allocate(FLOAT32, 3);
        var x = gpu.allocate(FLOAT32, 5).slice(1, 4);
        var spectrum = gpu.allocate(COMPLEX64, 3);
        var peak = gpu.allocate(INT64, 1);
        Recording recording = gpu.record(stream -> {
            x.fill(1, stream);
            input.copyTo(x, stream);
            plan.forward(x, spectrum, stream);
            plan.inverse(spectrum, x, stream);
            gpu.blas().iamaxInto(x, peak, VectorOptions.DEFAULT, stream);
        });
        for (int place : new int[] {2, 0}) {
            float[] values = {1, 1, 1};
            values[place] = -5;
            input.copyFrom(values);
            recording.replay();
            holds(peak, place + 1);
            holds(x.slice(place, 1), -20);
        }
    }

    @OnEachDevice
    void keepWhatTheyUseAlive() {
        var module = load("basics.cl");
        var x = floats(1, 2);
        var y = floats(0, 0);
        Recording recording = gpu.record(stream -> module.launch(stream, "saxpy", Grid.over(y), y, x, 2));
        x.close();
        module.close();
        gpu.synchronize();
        var other = floats(9, 9);
        var stream = gpu.createStream();
        recording.replay(stream);
        recording.close();
        same(y.download(stream), 2, 4);
        closed(recording::replay);
        long inUse = gpu.memoryUsage().inUseBytes();
        assertEquals(y.sizeInBytes() + other.sizeInBytes(), inUse);
    }

    @OnEachDevice
    void refuseWhatInvolvesTheHost() {
        var x = floats(1);
        gpu.record(stream -> {
            refused("cannot be recorded", () -> x.download(stream));
            refused("cannot be recorded", () -> x.copyFrom(new float[] {2}, stream));
            refused("cannot be recorded", () -> gpu.blas().iamax(x, stream));
            refused("cannot be recorded", stream::synchronize);
            x.fill(3, stream);
        }).replay();
        holds(x, 3);
    }

    @OnEachDevice
    void eachLaunchSeesAllOfTheOneBefore() {
        int count = 10000;
        var module = gpu.compile("""
                kernel void shift(global int* restrict to, global const int* restrict from, int by) {
                  to[get_global_id(0)] = from[(get_global_id(0) + by) % get_global_size(0)] + 1;
                }
                """);
        var x = ints(counting(count));
        var y = gpu.allocate(INT32, count);
        Recording recording = gpu.record(stream -> {
            for (int i = 0; i < 10; i++) {
                module.launch(stream, "shift", Grid.over(x), y, x, 3000);
                module.launch(stream, "shift", Grid.over(x), x, y, 4000);
            }
        });
        for (int i = 0; i < 5; i++) {
            recording.replay();
        }
        holds(x, counting(count, 100));
    }

    @OnEachDevice
    void mayBeEmpty() {
        var x = ints(1);
        gpu.record(stream -> {}).replay();
        holds(x, 1);
    }
}
