using NUnit.Framework;
using Tercet;

public sealed class KernelTests
{
    [Test]
    public void AKernelRuns()
    {
        using var gpu = Device.Open();
        var x = gpu.Upload([1, 2]);
        gpu.Compile("kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }").Launch("twice", Grid.Over(x), x);
        Assert.That(x.Download(), Is.EqualTo(new[] { 2, 4 }));
    }
}
