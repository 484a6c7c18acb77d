import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.UINT8;

import dev.tercet.Device;
import dev.tercet.DeviceComplexFloats;
import dev.tercet.DeviceFloats;
import dev.tercet.FftInput;
import dev.tercet.FftPlan;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.KernelModule;
import dev.tercet.Precision;

final class Registration implements AutoCloseable {
    record Shift(int x, int y) {}

    private final Device gpu;
    private final KernelModule module;
    private final FftPlan plan;
    private final Picture first;
    private final Picture second;
    private final int width;
    private final int height;

    Registration(Device gpu, KernelModule module, Picture first, Picture second) {
        this.gpu = gpu;
        this.module = module;
        this.first = first;
        this.second = second;
        // The planes hold both pictures side by side, so no two shifts look alike.
        width = (int) FftSpec.nextFastLength(first.width() + second.width());
        height = (int) FftSpec.nextFastLength(first.height() + second.height());
        plan = gpu.planFft(FftSpec.real(Precision.SINGLE, height, width));
    }

    Shift findShift() {
        long[] half = plan.spectrumShape();
        try (var plane = gpu.allocateUninitialized(FLOAT32, plan.signalShape());
                var spectra = gpu.allocateUninitialized(COMPLEX64, 2 * half[0] * half[1])) {
            var a = spectra.cast(COMPLEX64, half);
            var b = spectra.castAt(a.length(), COMPLEX64, half);
            transform(first, plane, a);
            transform(second, plane, b);
            module.launch("cross_power", Grid.items(a.length()), a, b);
            plan.inverse(a, plane, FftInput.GIVE_UP);

            long peak = gpu.blas().iamax(plane) - 1;
            int x = (int) (peak % width);
            int y = (int) (peak / width);
            return new Shift(x < first.width() ? x : x - width, y < first.height() ? y : y - height);
        }
    }

    Picture overlay(Shift shift) {
        try (var a = gpu.upload(first.rgba());
                var b = gpu.upload(second.rgba());
                var panels = gpu.allocate(UINT8, 2 * a.length())) {
            module.launch("overlay", Grid.items(2L * first.width(), first.height()), a, first.width(), first.height(),
                    b, second.width(), second.height(), shift.x(), shift.y(), panels);
            return new Picture(2 * first.width(), first.height(), panels.download());
        }
    }

    @Override
    public void close() {
        plan.close();
    }

    private void transform(Picture picture, DeviceFloats plane, DeviceComplexFloats spectrum) {
        try (var pixels = gpu.upload(picture.rgba())) {
            module.launch("to_plane", Grid.over(plane), pixels, picture.width(), picture.height(), plane);
        }
        plan.forward(plane, spectrum);
    }
}
