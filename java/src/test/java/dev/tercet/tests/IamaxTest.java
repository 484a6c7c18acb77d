package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Data.narrow;
import static dev.tercet.tests.Data.noise;
import static dev.tercet.tests.Data.uploadAs;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.Blas;
import dev.tercet.DeviceBuffer;
import dev.tercet.ElementType;
import dev.tercet.TypedBuffer;
import dev.tercet.VectorOptions;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

final class IamaxTest extends DeviceSuite {
    private static final float INFINITY = Float.POSITIVE_INFINITY;

    @OnEachDevice
    void realTypesMatchALoop() {
        checkAgainstALoop(FLOAT32, 1);
        checkAgainstALoop(FLOAT64, 1);
    }

    @OnEachDevice
    void complexTypesMatchALoop() {
        checkAgainstALoop(COMPLEX64, 2);
        checkAgainstALoop(COMPLEX128, 2);
    }

    @OnEachDevice
    void followsTheRulesOfBlas() {
        Blas blas = gpu.blas();
        assertEquals(2, blas.iamax(floats(1, 5, -5)));
        assertEquals(3, blas.iamax(floats(1, 0, 2, 0, 3), 3, 2));
        assertEquals(2, blas.iamax(floats(3, 0, 2, 2).cast(COMPLEX64)));
        assertEquals(1, blas.iamax(floats(0, 0, 0)));
        assertEquals(0, blas.iamax(floats()));
        assertEquals(2, blas.iamin(floats(3, -1, 1, INFINITY)));
        assertEquals(1, blas.iamin(floats(INFINITY, INFINITY)));
    }

    @OnEachDevice
    void theFirstNanWins() {
        assertEquals(2, gpu.blas().iamax(floats(0, Float.NaN, 2)));
        assertEquals(2, gpu.blas().iamax(floats(INFINITY, Float.intBitsToFloat(0xffc00000), Float.NaN)));
        assertEquals(3, gpu.blas().iamin(floats(0, 1, Float.NaN)));
    }

    @OnEachDevice
    void theFirstOfEqualsWinsAcrossBlocks() {
        var x = gpu.allocate(FLOAT32, 1000003);
        for (long place : new long[] {1000002, 700001, 65536, 5}) {
            x.slice(place, 1).fill(place % 2 == 0 ? 4 : -4);
            assertEquals(place + 1, gpu.blas().iamax(x));
        }
    }

    @OnEachDevice
    void searchesAWholeMatrixThroughACast() {
        float[] values = narrow(noise(64 * 48, 1));
        values[1234] = 1.5f;
        assertEquals(1235, gpu.blas().iamax(gpu.upload(values).reshape(64, 48).cast(FLOAT32, 64 * 48)));
    }

    @OnEachDevice
    void canLeaveItsResultOnTheDevice() {
        var x = floats(2, -9, 1);
        var results = gpu.upload(new long[] {-1, -1, -1});
        gpu.blas().iamaxInto(x, results);
        gpu.blas().iaminInto(x, results.slice(1, 1));
        gpu.blas().iamaxInto(x, results.slice(2, 1), VectorOptions.DEFAULT.count(0), null);
        holds(results, 2, 3, 0);
    }

    @OnEachDevice
    void badCountsAndTypesAreRefused() {
        var x = gpu.allocate(FLOAT32, 5);
        refused("stride 2", () -> gpu.blas().iamax(x, 4, 2));
        refused("stride 0", () -> gpu.blas().iamax(x, 1, 0));
        refused("count -1", () -> gpu.blas().iamax(x, -1, 1));
        refused("int32", () -> gpu.blas().iamax(x.cast(INT32)));
    }

    private void checkAgainstALoop(ElementType<? extends TypedBuffer<?, ?, ?>> type, int parts) {
        double[] values = noise(300010 * parts, 1);
        var x = uploadAs(gpu, type, values);
        for (int count : new int[] {1, 2, 7, 1000, 8193, 100003}) {
            for (int first = 0; first <= 3; first++) {
                int stride = first == 2 ? 3 : 1;
                List<Double> magnitudes = IntStream.iterate(first * parts, at -> at + stride * parts)
                        .limit(count)
                        .mapToObj(at -> Math.abs(values[at]) + (parts == 2 ? Math.abs(values[at + 1]) : 0))
                        .toList();
                DeviceBuffer view = x.slice(first, x.length() - first);
                String label = count + " from " + first;
                assertEquals(magnitudes.indexOf(Collections.max(magnitudes)) + 1, gpu.blas().iamax(view, count, stride), label);
                assertEquals(magnitudes.indexOf(Collections.min(magnitudes)) + 1, gpu.blas().iamin(view, count, stride), label);
            }
        }
    }
}
