namespace Tercet.Tests;

public sealed class EmulatorTests
{
    [Test]
    public void AFaultNamesTheLineTheThreadAndTheElement()
    {
        using var device = Device.Open("emulator");
        LoadFaults(device).Launch("shift", Grid.Blocks(2).Threads(32), device.Allocate<float>(64), device.Allocate<float>(64));
        var fault = Raises<KernelFaultException>(
            "faults.cl:5: thread (31, 0, 0) of block (1, 0, 0) reads in[64]", device.Synchronize);
        Assert.That((fault.Kind, fault.Kernel, fault.Line), Is.EqualTo((FaultKind.OutOfBoundsRead, "shift", 5)));
        Assert.That(fault.File, Does.EndWith("faults.cl"));
        Assert.That((fault.Block, fault.Thread), Is.EqualTo((new Dim3(1, 0, 0), new Dim3(31, 0, 0))));
        Assert.That((fault.Parameter, fault.Index, fault.Length), Is.EqualTo(("in", 64L, 64L)));
    }

    [Test]
    public void AWriteOutsideAViewIsStoppedAndTheDeviceGoesOn()
    {
        using var device = Device.Open("emulator");
        var module = LoadFaults(device);
        var x = device.Allocate<int>(4);
        module.Launch("mark", Grid.Items(1), x.Slice(1, 2), -1);
        var fault = NextFault(device, FaultKind.OutOfBoundsWrite);
        Assert.That((fault.Index, fault.Length), Is.EqualTo((-1L, 2L)));
        module.Launch("mark", Grid.Items(1), x.Slice(1, 2), 1);
        Holds(x, 0, 0, 1, 0);
    }

    [Test]
    public void ANullPointerIsAFault()
    {
        using var device = Device.Open("emulator");
        LoadFaults(device).Launch("mark", Grid.Items(1), KernelArg.Null, 0);
        NextFault(device, FaultKind.NullPointer);
    }

    [Test]
    public void DivisionByZeroIsAFault()
    {
        using var device = Device.Open("emulator");
        LoadFaults(device).Launch("divide", Grid.Items(2), device.Upload([7, 8]), 0);
        Assert.That(NextFault(device, FaultKind.DivisionByZero).Line, Is.EqualTo(10));
    }

    [Test]
    public void ADivergentBarrierNamesBothLines()
    {
        using var device = Device.Open("emulator");
        LoadFaults(device).Launch("diverge", Grid.Blocks(1).Threads(4), device.Allocate<int>(4));
        var fault = NextFault(device, FaultKind.BarrierDivergence);
        Assert.That((fault.Line, fault.OtherLine), Is.EqualTo((14, 17)));
    }

    [Test]
    public void AnEndlessKernelMeetsTheTimeLimit()
    {
        using var device = Device.Open("emulator", new() { KernelTimeLimit = TimeSpan.FromMilliseconds(50) });
        LoadFaults(device).Launch("spin", Grid.Items(1), device.Allocate<int>(1));
        Assert.That(NextFault(device, FaultKind.Timeout).Line, Is.EqualTo(21));
    }

    [Test]
    public void AFailedAssertionIsQuoted()
    {
        using var device = Device.Open("emulator");
        LoadFaults(device).Launch("require_positive", Grid.Items(3), device.Upload([1, 0, 1]));
        Raises<KernelFaultException>(
            "faults.cl:24: thread (1, 0, 0) of block (0, 0, 0) finds `x[get_global_id(0)] > 0`", device.Synchronize);
    }

    [Test]
    public void OutputCanBeCaptured()
    {
        using var device = Device.Open("emulator", new() { CaptureOutput = true });
        LoadFaults(device).Launch("greet", Grid.Items(2), 0.5f);
        Assert.That(device.TakeOutput(), Is.EqualTo("item 0: 0.50\nitem 1: 0.50\n"));
        Assert.That(device.TakeOutput(), Is.Empty);
    }

    [Test]
    public void StrictModeNamesBothLinesOfARace()
    {
        using var device = Device.Open("emulator:strict");
        var module = LoadFaults(device);
        var x = device.Upload(Counting<int>(64));
        module.Launch("reverse", Grid.Blocks(1).Threads(64), x, 1);
        Holds(x.Slice(0, 1), 63);

        module.Launch("keep_last", Grid.Blocks(2).Threads(1), x);
        var fault = NextFault(device, FaultKind.DataRace);
        Assert.That((fault.Line, fault.OtherLine, fault.Block), Is.EqualTo((34, 34, new Dim3(1, 0, 0))));
    }

    [Test]
    public void StrictModeFindsAMissingBarrier()
    {
        using var device = Device.Open("emulator:strict");
        LoadFaults(device).Launch("reverse", Grid.Blocks(1).Threads(64), device.Upload(Counting<int>(64)), 0);
        var fault = NextFault(device, FaultKind.DataRace);
        Assert.That((fault.Parameter, fault.Line, fault.OtherLine), Is.EqualTo(("tile", 29, 31)));
    }

    [Test]
    public void StrictModeFindsAnUninitialisedRead()
    {
        using var device = Device.Open("emulator:strict");
        var input = device.AllocateUninitialized<float>(8);
        input.Slice(0, 4).Fill(1);
        LoadFaults(device).Launch("shift", Grid.Items(7), input, device.Allocate<float>(7));
        Assert.That(NextFault(device, FaultKind.UninitializedRead).Index, Is.EqualTo(4));
    }

    [Test]
    public void StrictModeFindsAMissingEvent()
    {
        using var device = Device.Open("emulator:strict");
        var module = LoadFaults(device);
        var (first, second) = (device.CreateStream(), device.CreateStream());
        var x = device.Allocate<int>(4);
        x.Fill(8, first);
        second.Wait(first.Record());
        module.Launch(second, "divide", Grid.Items(4), x, 2);
        Same(x.Download(second), 4, 4, 4, 4);

        x.Fill(8, first);
        module.Launch(second, "divide", Grid.Items(4), x, 2);
        Assert.That(NextFault(device, FaultKind.StreamRace).Message, Does.Contain("kernel divide").And.Contain("a fill"));
    }

    private static KernelModule LoadFaults(Device device) => device.Load(DeviceSuite.DataPath("kernels/faults.cl"));

    private static KernelFaultException NextFault(Device device, FaultKind kind)
    {
        var fault = Raises<KernelFaultException>("", device.Synchronize);
        Assert.That(fault.Kind, Is.EqualTo(kind), fault.Message);
        return fault;
    }
}
