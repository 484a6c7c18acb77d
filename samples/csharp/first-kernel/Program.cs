// Computes y = a x + y on a GPU, or on the emulator where there is none.

using Tercet;

using var gpu = Device.Open();
using var module = gpu.Compile("""
    kernel void saxpy(float a, global const float* x, global float* y) {
      const size_t i = get_global_id(0);
      y[i] += a * x[i];
    }
    """);

using var x = gpu.Upload<float>([1, 2, 3, 4]);
using var y = gpu.Upload<float>([10, 20, 30, 40]);
module.Launch("saxpy", Grid.Over(y), 2f, x, y);

Console.WriteLine($"{gpu.Info.Id}: {string.Join(' ', y.Download())}");
