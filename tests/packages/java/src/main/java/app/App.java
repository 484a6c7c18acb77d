package app;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;

import dev.tercet.CompileException;
import dev.tercet.Device;
import dev.tercet.FftSpec;
import dev.tercet.Grid;
import dev.tercet.Precision;

/** Finds the shift between two pictures of one dot. */
public final class App {
    private static final int SIDE = 64;

    public static void main(String[] arguments) {
        float[] pictures = new float[2 * SIDE * SIDE];
        pictures[20 * SIDE + 10] = pictures[SIDE * SIDE + 23 * SIDE + 15] = 1;

        try (Device gpu = Device.open()) {
            var both = gpu.upload(pictures);
            var plan = gpu.planFft(FftSpec.real(Precision.SINGLE, SIDE, SIDE));
            var first = gpu.allocate(COMPLEX64, plan.spectrumShape());
            var second = gpu.allocate(COMPLEX64, plan.spectrumShape());
            var picture = both.cast(FLOAT32, SIDE, SIDE);
            plan.forward(picture, first);
            plan.forward(both.castAt(SIDE * SIDE, FLOAT32, SIDE, SIDE), second);
            gpu.loadResource(App.class, "/correlate.cl").launch("correlate", Grid.items(first.length()), first, second);
            plan.inverse(first, picture);
            gpu.defaultStream().completion().join();
            long peak = gpu.blas().iamax(picture) - 1;

            // The package's BLAS library loads.
            var three = gpu.upload(new float[] {3}).reshape(1, 1);
            var square = gpu.allocate(FLOAT32, 1, 1);
            gpu.blas().gemm(three, three, square);
            if (square.download()[0] != 9) {
                throw new AssertionError();
            }

            try {
                gpu.compile("not a kernel");
            } catch (CompileException expected) {
                System.out.println("Tercet " + Device.version() + ": shift (" + peak % SIDE + ", " + peak / SIDE + ")");
            }
        }
    }
}
