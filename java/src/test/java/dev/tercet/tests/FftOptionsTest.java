package dev.tercet.tests;

import static dev.tercet.ConvolutionMode.FULL;
import static dev.tercet.ConvolutionMode.SAME;
import static dev.tercet.ConvolutionMode.VALID;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Dft.SINGLE_TOLERANCE;
import static dev.tercet.tests.Dft.near;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static dev.tercet.tests.Expect.same;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.tercet.ConvolutionMode;
import dev.tercet.FftNorm;
import dev.tercet.FftSpec;
import dev.tercet.Precision;
import dev.tercet.Recording;
import java.util.Map;
import java.util.stream.LongStream;

final class FftOptionsTest extends DeviceSuite {
    @OnEachDevice
    void aRealTransformHalvesASlowAxis() {
        var plan = gpu.planFft(real(4, 2).axes(0));
        assertArrayEquals(of(3, 2), plan.spectrumShape());
        var x = floats(1, 1, 2, 1, 3, 1, 4, 1);
        var y = gpu.allocate(COMPLEX64, 6);
        plan.forward(x, y);
        holds(y, 10, 0, 4, 0, -2, 2, 0, 0, -2, 0, 0, 0);
        plan.inverse(y, x);
        holds(x, 4, 4, 8, 4, 12, 4, 16, 4);
    }

    @OnEachDevice
    void chosenAxesWorkFromArrayToArray() {
        float[] spectrum = new float[12];
        gpu.planFft(real(2, 4).axes(-1)).forward(new float[] {1, 2, 3, 4, 1, 1, 1, 1}, spectrum);
        same(spectrum, 10, 0, -2, 2, -2, 0, 4, 0, 0, 0, 0, 0);
    }

    @OnEachDevice
    void normalisationsAreNumPys() {
        Map.of(FftNorm.BACKWARD, 10f, FftNorm.ORTHO, 5f, FftNorm.FORWARD, 2.5f).forEach((norm, first) -> {
            var plan = gpu.planFft(real(4).norm(norm));
            var x = floats(1, 2, 3, 4);
            var y = gpu.allocate(COMPLEX64, 3);
            plan.forward(x, y);
            holds(y.slice(0, 1), first, 0);
            plan.inverse(y, x);
            holds(x, 1, 2, 3, 4);
        });
    }

    @OnEachDevice
    void inPlaceRowsArePadded() {
        var plan = gpu.planFft(real(4).batch(2).inPlace());
        assertArrayEquals(of(2, 6), plan.signalShape());
        var x = floats(1, 2, 3, 4, 9, 9, 1, 1, 1, 1, 9, 9);
        plan.forward(x, x.cast(COMPLEX64));
        holds(x, 10, 0, -2, 2, -2, 0, 4, 0, 0, 0, 0, 0);
        plan.inverse(x.cast(COMPLEX64), x);
        holds(x.slice(6, 4), 4, 4, 4, 4);
    }

    @OnEachDevice
    void layoutsReadOverlappingWindows() {
        var plan = gpu.planFft(real(4).batch(2).signalLayout(of(1), 2).spectrumLayout(of(3), 1));
        var x = floats(1, 2, 3, 4, 5, 6);
        var y = gpu.allocate(COMPLEX64, 8);
        y.cast(FLOAT32).fill(7);
        plan.forward(x, y);
        holds(y, 10, 0, 18, 0, 7, 7, -2, 2, -2, 2, 7, 7, -2, 0, -2, 0);
        refused("overlaps itself", () -> plan.inverse(y, x));
    }

    @OnEachDevice
    void fastLengthsHaveSmallFactors() {
        long[] fast = LongStream.of(0, 1, 11, 300, 301, 1000003).map(FftSpec::nextFastLength).toArray();
        assertArrayEquals(of(1, 1, 12, 300, 315, 1000188), fast);
        refused("-1", () -> FftSpec.nextFastLength(-1));
        refused("2^59", () -> FftSpec.nextFastLength(Long.MAX_VALUE));
    }

    @OnEachDevice
    void convolutionHasSciPysModes() {
        checkConvolution(FULL, 1, 12, 123, 234, 340, 400);
        checkConvolution(SAME, 12, 123, 234, 340);
        checkConvolution(VALID, 123, 234);
    }

    @OnEachDevice
    void aRecordedConvolutionFiltersEachRow() {
        var plan = gpu.planConvolution(FLOAT32, of(2, 3), of(2), SAME);
        var rows = floats(1, 0, 0, 0, 1, 0);
        var kernel = floats(1, 1);
        Recording recording = gpu.record(stream -> plan.run(rows, kernel, rows, stream));
        plan.close();
        recording.replay();
        recording.replay();
        near(rows.download(), new double[] {1, 2, 1, 0, 1, 2}, SINGLE_TOLERANCE);
        closed(() -> plan.run(rows, kernel, rows));
    }

    @OnEachDevice
    void badSpecsAreRefused() {
        refused("no axis 2", () -> gpu.planFft(real(4, 4).axes(2)));
        refused("twice", () -> gpu.planFft(real(4, 4).axes(1, -1)));
        refused("one or more", () -> gpu.planFft(real(4).axes()));
        refused("2 strides", () -> gpu.planFft(real(4, 4).signalLayout(of(1), 0)));
        refused("distance", () -> gpu.planFft(real(4).batch(2).signalLayout(of(1), 0)));
        refused("64 bits", () -> gpu.planFft(real(4).spectrumLayout(of(Long.MAX_VALUE), 0)));
        refused("sets the layout", () -> gpu.planFft(real(4).inPlace().signalLayout(of(1), 0)));
        var x = gpu.allocate(FLOAT32, 6);
        var y = gpu.allocate(COMPLEX64, 3);
        refused("7 are needed", () -> gpu.planFft(real(4).signalLayout(of(2), 0)).forward(x, y));
        refused("int32", () -> gpu.planConvolution(INT32, of(4), of(3), FULL));
        refused("no more axes", () -> gpu.planConvolution(FLOAT32, of(4), of(3, 3), FULL));
        refused("no longer", () -> gpu.planConvolution(FLOAT32, of(3), of(4), VALID));
        refused("7 are needed", () -> gpu.planConvolution(FLOAT32, of(4), of(4), FULL).run(x, x, x));
    }

    private static long[] of(long... numbers) {
        return numbers;
    }

    private static FftSpec real(long... lengths) {
        return FftSpec.real(Precision.SINGLE, lengths);
    }

    private void checkConvolution(ConvolutionMode mode, double... expected) {
        var plan = gpu.planConvolution(FLOAT32, of(4), of(3), mode);
        var output = gpu.allocate(FLOAT32, plan.outputShape());
        plan.run(floats(1, 2, 3, 4), floats(1, 10, 100), output);
        near(output.download(), expected, SINGLE_TOLERANCE);
    }
}
