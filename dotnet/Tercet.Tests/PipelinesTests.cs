namespace Tercet.Tests;

public sealed class PipelinesTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void RunTheUsersStepsOnEveryChunk()
    {
        int[] output = new int[3 * 1001];
        List<WorkProgress> reports = [];
        Gpu.Pipeline<int, int>(3, itemsPerChunk: 100).Run(Counting<int>(3 * 1001), output, AddOne(Gpu), new Listener(reports.Add));
        Same(output, Counting<int>(3 * 1001, 1));
        Assert.That(reports.Select(report => report.Done), Is.Ordered);
        Assert.That(reports, Has.Count.GreaterThan(5));
        Assert.That(reports[^1], Is.EqualTo(new WorkProgress(1001, 1001)));
    }

    [Test]
    public void TakeTenTimesTheDevicesMemory()
    {
        using var small = Device.Open(Selector, new() { MemoryLimit = 1 << 20 });
        int[] values = Counting<int>(10 << 18);
        small.Pipeline<int, int>().Run(values, values, AddOne(small));
        Same(values, Counting<int>(10 << 18, 1));
        Assert.That(small.MemoryUsage.InUseBytes, Is.Zero);
        Assert.That(small.MemoryUsage.ReservedBytes, Is.AtMost(1 << 20));
    }

    [Test]
    public void CanBeCancelled()
    {
        int[] output = Repeated(1000, -1);
        int finished = 0;
        using var source = new CancellationTokenSource();
        var stop = new Listener(report =>
        {
            if ((finished = (int)report.Done) >= 200)
            {
                source.Cancel();
            }
        });
        Raises<OperationCanceledException>("", () =>
            Gpu.Pipeline<int, int>(itemsPerChunk: 100).Run(Counting<int>(1000), output, AddOne(Gpu), stop, source.Token));
        Same(output[..finished], Counting<int>(finished, 1));
        Assert.That(output[^1], Is.EqualTo(-1));
    }

    [Test]
    public void AFailedStepReachesTheCaller()
    {
        int[] values = new int[1000];
        Raises<FormatException>("chunk five", () => Gpu.Pipeline<int, int>(itemsPerChunk: 100).Run(values, values, chunk =>
            chunk.Input.CopyTo(chunk.FirstItem == 500 ? throw new FormatException("chunk five") : chunk.Output, chunk.Stream)));
        Gpu.Synchronize();
        Assert.That(Gpu.MemoryUsage.InUseBytes, Is.Zero);
    }

    [Test]
    public void ArraysThatDoNotFitAreRefused()
    {
        Refused("whole items", () => Gpu.Pipeline<int, int>(3).Run(new int[10], new int[10], AddOne(Gpu)));
        Refused("too few", () => Gpu.Pipeline<int, int>().Run(new int[10], new int[9], AddOne(Gpu)));
    }

    [Test]
    public void AnFftRunsFromArrayToArray()
    {
        using var small = Device.Open(Selector, new() { MemoryLimit = 64 << 10 });
        var plan = small.PlanFft(FftSpec.Real(Precision.Single, 16).Batch(10001));
        float[] signal = Noise<float>(16 * 10001);
        var spectrum = new ComplexF[9 * 10001];
        plan.Forward(signal, spectrum);
        Dft.Close(spectrum, Dft.RealToComplex(signal, 16), Dft.SingleTolerance);

        float[] back = new float[signal.Length];
        plan.Inverse(spectrum, back);
        Dft.Close(back, signal, Dft.SingleTolerance, scale: 16);
        Refused("too few", () => plan.Forward(signal, new ComplexF[9]));
    }

    private static Action<Chunk<int, int>> AddOne(Device device)
    {
        var module = device.Load(DataPath("kernels/basics.cl"));
        return chunk =>
        {
            chunk.Input.CopyTo(chunk.Output, chunk.Stream);
            module.Launch(chunk.Stream, "add", Grid.Items(chunk.Output.Length), chunk.Output, 1);
        };
    }
}
