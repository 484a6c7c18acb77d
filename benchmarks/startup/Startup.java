import dev.tercet.Device;
import dev.tercet.Grid;

/** With an argument it is the baseline, and never loads the library. */
public final class Startup {
    private Startup() {}

    public static void main(String[] args) {
        System.exit(args.length > 0 || firstResult() == 42 ? 0 : 1);
    }

    private static int firstResult() {
        try (Device gpu = Device.open("emulator")) {
            var x = gpu.upload(new int[] {21});
            gpu.compile("kernel void twice(global int* x) { *x *= 2; }").launch("twice", Grid.items(1), x);
            return x.download()[0];
        }
    }
}
