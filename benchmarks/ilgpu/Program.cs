// Tercet against ILGPU on the first NVIDIA GPU, both from C#. ILGPU is set up as its manual advises for speed: a
// release build at O2, with ILGPU.Algorithms, and with each kernel loaded once. Every pair of results must agree.

using System.Diagnostics;

if (!Tercet.Device.List().Devices.Any(device => device.Backend == Backend.Cuda))
{
    Console.WriteLine("Against ILGPU: skipped, since there is no NVIDIA GPU");
    return 0;
}

IJob[] applications = [new Registration(), new FftFilter(), new Stencil(), new MonteCarlo()];
Primitive[] primitives = [.. ((int[])[12, 20, 26]).SelectMany(power =>
    new Primitive[] { new Sum(power), new PrefixSum(power), new Histogram(power) })];
(IJob Job, bool IsPinned)[] rows =
[
    .. applications.Select(job => (job, false)),
    .. applications.Select(job => (job, true)),
    .. primitives.Select(job => ((IJob)job, false)),
];

// One after the other, since each has its own CUDA context.
Timing[] ours;
using (var gpu = Tercet.Device.Open("cuda"))
{
    ours = Array.ConvertAll(rows, row =>
    {
        using var side = new TercetSide(gpu, row.IsPinned);
        return Timing.Of(row.Job, row.Job.With(side), gpu.Synchronize);
    });
}

using var context = Context.Create(builder => builder.Cuda().EnableAlgorithms().Optimize(OptimizationLevel.O2));
using var accelerator = context.CreateCudaAccelerator(0);
Console.WriteLine($"{accelerator.Name,-26} {"memory",-7} {"ILGPU us",11} {"Tercet us",11} {"GB/s",7} {"ratio",8}");
bool allAgree = true;
double logRatios = 0;
foreach (var ((job, isPinned), our) in rows.Zip(ours))
{
    using var side = new IlgpuSide(accelerator, isPinned);
    var their = Timing.Of(job, job.With(side), accelerator.Synchronize);
    double ratio = their.Microseconds / our.Microseconds;
    string memory = job is Primitive ? "device" : isPinned ? "pinned" : "arrays";
    string rate = job is Primitive primitive ? $"{primitive.Bytes / our.Microseconds / 1e3:F1}" : "";
    bool agree = our.AgreesWith(their);
    Console.WriteLine(
        $"{job.Name,-26} {memory,-7} {their.Microseconds,11:F1} {our.Microseconds,11:F1} {rate,7} {ratio,7:F2}x"
        + (agree ? "" : " the results differ"));
    allAgree &= agree;
    logRatios += memory == "arrays" ? Math.Log(ratio) : 0;
}

double mean = Math.Exp(logRatios / applications.Length);
Console.WriteLine($"From arrays to arrays: {mean:F2}x as a geometric mean (target 2, and none below 1)");
Console.WriteLine("On the device the target is 2x, or 90% of the memory bandwidth");
return allAgree ? 0 : 1;

/// <summary>The median time of a run, and a sample of its result.</summary>
internal sealed record Timing(double Microseconds, float[] Sample)
{
    private const int Rounds = 9;

    internal static Timing Of(IJob job, Run run, Action wait)
    {
        int repeats = job is Primitive ? 10 : 1;
        double Round()
        {
            long start = Stopwatch.GetTimestamp();
            for (int i = 0; i < repeats; i++)
            {
                run.Work();
            }

            wait();
            return Stopwatch.GetElapsedTime(start).TotalMicroseconds / repeats;
        }

        Round();
        double median = Enumerable.Range(0, Rounds).Select(_ => Round()).Order().ElementAt(Rounds / 2);
        float[] result = run.Result();
        int step = result.Length / 5000 | 1;
        return new(median, [.. Enumerable.Range(0, result.Length / step).Select(i => result[i * step])]);
    }

    internal bool AgreesWith(Timing other)
    {
        float tolerance = 1e-4f * Sample.Max(Math.Abs);
        return tolerance > 0 && Sample.Zip(other.Sample).All(pair => Math.Abs(pair.First - pair.Second) <= tolerance);
    }
}
