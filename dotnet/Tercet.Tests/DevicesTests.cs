namespace Tercet.Tests;

public sealed class DevicesTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void DescribeThemselves()
    {
        DeviceInfo info = Gpu.Info;
        Assert.That(info.Name, Is.Not.Empty);
        Assert.That(info.MaxAllocationBytes, Is.InRange(128 << 20, info.MemoryBytes));
        Assert.That(info.MaxThreadsPerBlock, Is.AtLeast(256));
        Assert.That(info.MaxSharedBytes, Is.AtLeast(32 << 10));
        Assert.That(info.ComputeUnits, Is.AtLeast(1));
    }

    [Test]
    public void EachOpenIsIndependent()
    {
        var other = Device.Open(Selector);
        var theirs = other.Upload([1]);
        var ours = Gpu.Upload([2]);
        Refused("another device", () => Load("basics.cl").Launch("twice", Grid.Items(1), theirs));
        other.Dispose();
        Holds(ours, 2);
    }

    [Test]
    public void ReportMemoryInUse()
    {
        using (Gpu.Allocate<float>(1000))
        {
            Assert.That(Gpu.MemoryUsage.InUseBytes, Is.EqualTo(4000));
        }

        Assert.That(Gpu.MemoryUsage.InUseBytes, Is.Zero);
    }

    [Test]
    public void AreUsableAfterRunningOutOfMemory()
    {
        using var small = Device.Open(Selector, new() { MemoryLimit = 1 << 20 });
        var kept = small.Upload([7]);
        Raises<OutOfDeviceMemoryException>("1048576", () => small.Allocate<byte>(1 << 20));
        Raises<OutOfDeviceMemoryException>("bytes", () => Gpu.Allocate<byte>(1L << 50));
        Holds(kept, 7);
    }

    [Test]
    public void ThePoolGivesMemoryBackBeforeItFails()
    {
        using var small = Device.Open(Selector, new() { MemoryLimit = 1 << 20 });
        foreach (int kibibytes in new[] { 600, 700, 1024, 512 })
        {
            small.Allocate<byte>(kibibytes << 10).Dispose();
        }

        Assert.That(small.MemoryUsage.ReservedBytes, Is.AtMost(1 << 20));
    }
}
