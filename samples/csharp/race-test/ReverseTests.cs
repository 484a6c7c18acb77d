using NUnit.Framework;
using Tercet;

namespace RaceTest;

// A GPU runs a few threads in step, which can hide a missing barrier. The strict emulator reports it on every run.
public sealed class ReverseTests
{
    [Test]
    public void HasNoRace() => Assert.That(Reverse([1, 2, 3, 4]), Is.EqualTo([4, 3, 2, 1]));

    [Test]
    public void RacesWithoutItsBarrier()
    {
        Action faulty = () => Reverse([1, 2, 3, 4], new CompileOptions().Define("FORGET_THE_BARRIER"));
        var fault = Assert.Throws<KernelFaultException>(faulty)!;
        TestContext.Progress.WriteLine(fault.Message);
        Assert.That(fault.Kind, Is.EqualTo(FaultKind.DataRace));
        Assert.That(fault.Parameter, Is.EqualTo("x"));
    }

    private static int[] Reverse(int[] values, CompileOptions? options = null)
    {
        using var gpu = Device.Open("emulator:strict");
        using var module = gpu.LoadResource(typeof(ReverseTests).Assembly, "reverse.cl", options);
        using var x = gpu.Upload(values);
        module.Launch("reverse", Grid.Blocks(1).Threads(x.Length), x);
        return x.Download();
    }
}
