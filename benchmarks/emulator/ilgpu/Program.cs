// Reads "KERNEL SIDE", runs that kernel on ILGPU's CPU accelerator, and prints the nanoseconds for each work-item and the
// sum of the output.

using System.Diagnostics;
using System.Globalization;
using ILGPU;
using ILGPU.Runtime;
using ILGPU.Runtime.CPU;
using IlgpuPeer;

string[] request = Console.In.ReadToEnd().Split(' ');
int side = int.Parse(request[1], CultureInfo.InvariantCulture);
int items = side * side;
bool isGrouped = Kernels.WithBarriers.TryGetValue(request[0], out var grouped);

// ILGPU gives each thread of a group a thread of the system. Without barriers, it can have one for each core.
CPUDevice device = isGrouped ? new CPUDevice(32, 8, 1) : new CPUDevice(2, 1, Math.Max(Environment.ProcessorCount / 2, 1));
using Context context = Context.Create(builder => builder.CPU(device).Optimize(OptimizationLevel.O2));
using CPUAccelerator accelerator = device.CreateCPUAccelerator(context, CPUAcceleratorMode.Parallel);
using var input = accelerator.Allocate1D(Enumerable.Range(0, 16 * items).Select(Noise).ToArray());
using var output = accelerator.Allocate1D(new float[items]);

Action launch;
if (grouped is not null)
{
    var kernel = accelerator.LoadStreamKernel(grouped);
    launch = () => kernel((items / 256, 256), input.View, output.View, side);
}
else
{
    var kernel = accelerator.LoadAutoGroupedStreamKernel(Kernels.WithoutBarriers[request[0]]);
    launch = () => kernel(items, input.View, output.View, side);
}

double best = Time();
for (double spent = 0; spent < 0.2;)
{
    double seconds = Time();
    best = Math.Min(best, seconds);
    spent += seconds;
}
Console.WriteLine(FormattableString.Invariant($"{best * 1e9 / items} {output.GetAsArray1D().Sum(x => (double)x)}"));

double Time()
{
    long start = Stopwatch.GetTimestamp();
    launch();
    accelerator.Synchronize();
    return Stopwatch.GetElapsedTime(start).TotalSeconds;
}

static float Noise(int i)
{
    uint mixed = (uint)i * 2654435761;
    return ((mixed ^ (mixed >> 15)) * 2246822519 >> 8) / (float)(1 << 24);
}
