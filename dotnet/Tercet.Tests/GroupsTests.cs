namespace Tercet.Tests;

public sealed class GroupsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void RunEveryBlockOnceAcrossBackends()
    {
        using var group = new DeviceGroup(Gpu, Device.Open("emulator:fast"));
        KernelModule[] modules = [.. group.Devices.Select(device => device.Load(DataPath("kernels/basics.cl")))];
        int[] results = new int[40];
        group.RunBlocks(40, (index, block) =>
        {
            using var x = group.Devices[index].Upload([(int)block]);
            modules[index].Launch("add", Grid.Items(1), x, 1);
            results[block] += x.Download()[0];
        });
        Same(results, Counting<int>(40, 1));
    }

    [Test]
    public void OneFailureStopsTheRest()
    {
        using var group = DeviceGroup.Open($"emulator,{Selector}");
        Assert.That(group.Devices.Count, Is.AtLeast(2));
        Raises<FormatException>("block three", () => group.RunBlocks(1L << 60, (_, block) =>
        {
            if (block == 3)
            {
                throw new FormatException("block three");
            }
        }));
    }
}
