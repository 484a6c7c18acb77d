import dev.tercet.Device;
import dev.tercet.TercetException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** Finds where one photograph lies in another, by phase correlation. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) {
        try {
            if (args.length != 4) {
                throw new IllegalArgumentException("usage: Demo KERNELS.cl FIRST.png SECOND.png OVERLAY.png");
            }
            run(Path.of(args[0]), Picture.read(Path.of(args[1])), Picture.read(Path.of(args[2])), Path.of(args[3]));
        } catch (TercetException | IllegalArgumentException | IOException error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
    }

    private static void run(Path kernels, Picture first, Picture second, Path overlay) throws IOException {
        try (Device gpu = Device.open();
                var registration = new Registration(gpu, gpu.load(kernels), first, second)) {
            registration.findShift(); // The first run also compiles the library's own kernels.
            long start = System.nanoTime();
            Registration.Shift shift = registration.findShift();
            double milliseconds = (System.nanoTime() - start) / 1e6;

            registration.overlay(shift).write(overlay);
            System.out.printf(Locale.ROOT, "Java on %s (%s): shift (%d, %d) in %.2f ms; overlay in %s%n",
                    gpu.info().id(), gpu.info().name(), shift.x(), shift.y(), milliseconds, overlay);
        }
    }
}
