import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.Grid;
import dev.tercet.KernelModule;
import java.util.Arrays;

/** Computes y = a x + y on a GPU, or on the emulator where there is none. */
public final class FirstKernel {
    private FirstKernel() {}

    public static void main(String[] args) {
        // Closing the device frees all that it owns.
        try (Device gpu = Device.open()) {
            KernelModule module = gpu.compile("""
                    kernel void saxpy(float a, global const float* x, global float* y) {
                      const size_t i = get_global_id(0);
                      y[i] += a * x[i];
                    }
                    """);

            DeviceFloats x = gpu.upload(new float[] {1, 2, 3, 4});
            DeviceFloats y = gpu.upload(new float[] {10, 20, 30, 40});
            module.launch("saxpy", Grid.over(y), 2.0f, x, y);

            System.out.println(gpu.info().id() + ": " + Arrays.toString(y.download()));
        }
    }
}
