namespace Tercet.Tests;

public sealed class LaunchTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ItemsRunsExactlyThatMany()
    {
        RunsExactly(Grid.Items(1), 1, 1, 1);
        RunsExactly(Grid.Items(1009), 1009, 1, 1);
        RunsExactly(Grid.Items(37, 19), 37, 19, 1);
        RunsExactly(Grid.Items(5, 7, 11), 5, 7, 11);
        RunsExactly(Grid.Items(3, 70001), 3, 70001, 1);
    }

    [Test]
    public void GridsComeFromShapesAndBlocks()
    {
        RunsExactly(Grid.Over(Gpu.Allocate<int>(2, 3, 4)), 4, 3, 2);
        RunsExactly(Grid.Blocks(2, 3).Threads(4, 2, 2), 8, 6, 2);
        RunsExactly(Grid.Items(12, 4).Threads(3, 2), 12, 4, 1);
    }

    [Test]
    public void BadGridsAreRefused()
    {
        Kernel twice = Load("basics.cl").Kernel("twice");
        var x = Gpu.Upload([1, 2]);
        Refused("negative", () => twice.Launch(Grid.Items(-1), x));
        Refused("do not divide", () => twice.Launch(Grid.Items(10).Threads(4), x));
        Refused("block size", () => twice.Launch(Grid.Blocks(1), x));
        Refused("threads", () => twice.Launch(Grid.Blocks(1).Threads(1 << 20), x));
        Refused("blocks", () => twice.Launch(Grid.Blocks(1, 1 << 20).Threads(1), x));
        Refused("shared memory", () => twice.Launch(Grid.Items(2).SharedBytes(1 << 30), x));
        Holds(x, 1, 2);
    }

    [Test]
    public void BarriersWorkWithStaticLocalMemory()
    {
        var module = Load("features.cl");
        var x = Gpu.Upload(Counting<int>(128));
        var sums = Gpu.Allocate<int>(2);
        Refused("block size", () => module.Launch("sum_static", Grid.Items(128), x, sums));
        module.Launch("sum_static", Grid.Items(128).Threads(64), x, sums);
        Holds(sums, 2016, 6112);
    }

    [Test]
    public void DynamicLocalMemoryComesFromTheGridOrAnArgument()
    {
        var module = Load("features.cl");
        var x = Gpu.Upload(Counting<int>(128));
        var sums = Gpu.Allocate<int>(3);
        module.Launch("sum_dynamic", Grid.Blocks(2).Threads(64).SharedBytes(256), x, sums);
        module.Launch("sum_dynamic", Grid.Blocks(1).Threads(128), x, new LocalMemory(512), sums.Slice(2, 1));
        Holds(sums, 2016, 6112, 8128);
        Refused("local", () => module.Launch("sum_dynamic", Grid.Blocks(2).Threads(64), x, sums));
    }

    [Test]
    public void SeveralLocalArraysStayApart()
    {
        var x = Gpu.Upload(Counting<int>(6));
        Load("features.cl").Launch("two_locals", Grid.Blocks(2).Threads(3), x, new LocalMemory(3), new LocalMemory(12));
        Holds(x, 3, 2, 1, 6, 5, 4);
    }

    [Test]
    public void ConstantParametersTakeAnyView()
    {
        var x = Gpu.Upload([2, 0, 1]);
        var table = Gpu.Upload(Counting<int>(1000000)).Slice(999001, 3);
        Load("features.cl").Launch("look_up", Grid.Over(x), x, table);
        Holds(x, 999003, 999001, 999002);
    }

    [Test]
    public void AtomicsCountEveryItem()
    {
        var bins = Gpu.Allocate<int>(4);
        Load("features.cl").Launch("histogram", Grid.Items(10001), Gpu.Upload(Counting<int>(10001)), bins);
        Holds(bins, 2501, 2500, 2500, 2500);
    }

    [Test]
    public void VectorsPassByPointerAndByValue()
    {
        var module = Load("features.cl");
        var x = Gpu.Upload(Counting<float>(8));
        var offset = KernelArg.Of(new Vector4(10, 20, 30, 40));
        module.Launch("reverse_lanes", Grid.Items(2), x, offset);
        Holds(x, 13, 22, 31, 40, 17, 26, 35, 44);
        Refused("multiple of 16", () => module.Launch("reverse_lanes", Grid.Items(1), x.Slice(1, 4), offset));
    }

    [Test]
    public void DoublesAndBuiltInFunctionsMatchTheHost()
    {
        double[] x = Noise<double>(100);
        var y = Gpu.Allocate<double>(100);
        var z = Gpu.Allocate<float>(100);
        Load("features.cl").Launch("functions", Grid.Items(100), Gpu.Upload(x), y, z);
        Assert.That(y.Download(), Is.EqualTo(x.Select(a => Math.Sin(a) * Math.Exp(a) + Math.Sqrt(Math.Abs(a)))).Within(1e-14));
        Assert.That(z.Download(), Is.EqualTo(x.Select(a => double.Hypot(Math.Cos(a), Math.Log(2 + a)))).Within(1e-6));
    }

    [Test]
    public void AnUnknownNameListsTheKnownOnes()
    {
        var module = Load("basics.cl");
        Assert.That(module.KernelNames, Has.Exactly(7).Items);
        Refused("saxpy", () => module.Launch("thrice", Grid.Items(1)));
    }

    private void RunsExactly(Grid grid, int x, int y, int z)
    {
        var indices = Gpu.Allocate<int>(x * y * z);
        var seen = Gpu.Allocate<int>(4);
        Load("basics.cl").Launch("locate", grid, indices, seen);
        Holds(indices, Counting<int>(x * y * z));
        Holds(seen, x, y, z, x * y * z);
    }
}
