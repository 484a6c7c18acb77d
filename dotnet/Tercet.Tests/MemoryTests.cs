namespace Tercet.Tests;

public sealed class MemoryTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void EveryElementTypeRoundTrips()
    {
        RoundTrips(sbyte.MinValue, sbyte.MaxValue);
        RoundTrips(byte.MinValue, byte.MaxValue);
        RoundTrips(short.MinValue, short.MaxValue);
        RoundTrips(ushort.MinValue, ushort.MaxValue);
        RoundTrips(int.MinValue, int.MaxValue);
        RoundTrips(uint.MinValue, uint.MaxValue);
        RoundTrips(long.MinValue, long.MaxValue);
        RoundTrips(ulong.MinValue, ulong.MaxValue);
        RoundTrips(1.5f, -1e-40f);
        RoundTrips(1e300, -2.5);
        RoundTrips<ComplexF>(new(1, 2), new(3, 4));
        RoundTrips<Complex>(new(1, 2), new(3, 4));
    }

    [Test]
    public void CopiesOfEverySizeRoundTrip()
    {
        foreach (int count in new[] { 1, 1000, 16385, 65537, 300007, 2500009, 10000019 })
        {
            RoundTrips(Counting<int>(count));
        }

        Assert.That(Gpu.MemoryUsage.StagingBytes, Is.LessThan(128 << 20));
    }

    [Test]
    public void AllocateGivesZerosEvenFromThePool()
    {
        Gpu.Upload(Counting<int>(1000, 1)).Dispose();
        Holds(Gpu.Allocate<int>(1000), new int[1000]);
    }

    [Test]
    public void AnUploadHasFinishedWithTheArray()
    {
        foreach (int count in new[] { 100, 3000000 })
        {
            int[] values = Repeated(count, 1);
            var x = Gpu.Upload(values);
            Array.Fill(values, 2);
            Holds(x, Repeated(count, 1));
        }
    }

    [Test]
    public void CopiesTakeOffsetsAndCounts()
    {
        var x = Gpu.Allocate<int>(6);
        x.Slice(1, 3).CopyFrom(Counting<int>(8).AsSpan(5, 3));
        int[] result = Repeated(8, -1);
        x.Slice(2, 4).CopyTo(result.AsSpan(1, 4));
        Same(result, -1, 6, 7, 0, 0, -1, -1, -1);
    }

    [Test]
    public void ADestinationMayBeLongerButNotShorter()
    {
        var x = Gpu.Upload([1, 2, 3]);
        var longer = Gpu.Upload([9, 9, 9, 9]);
        x.CopyTo(longer);
        longer.CopyFrom([5]);
        Holds(longer, 5, 2, 3, 9);

        Refused("only 2", () => x.CopyTo(new int[2]));
        Refused("only 3", () => x.CopyFrom(new int[4]));
        Refused("only 3", () => longer.CopyTo(x));
        Holds(x, 1, 2, 3);
    }

    [Test]
    public void OverlappingCopiesMoveTheOldValues()
    {
        var x = Gpu.Upload(Counting<int>(6));
        x.Slice(0, 4).CopyTo(x.Slice(2, 4));
        Holds(x, 0, 1, 0, 1, 2, 3);
        x.Slice(1, 5).CopyTo(x);
        Holds(x, 1, 0, 1, 2, 3, 3);
    }

    [Test]
    public void FillSetsAViewAlone()
    {
        FillsTheMiddle(0x01020304);
        FillsTheMiddle<short>(258);
        FillsTheMiddle(0.1);
        FillsTheMiddle(new Complex(1, -2));
    }

    [Test]
    public void EmptyBuffersDoNothing()
    {
        using var empty = Gpu.Allocate<int>(0, 5);
        empty.CopyFrom([]);
        empty.Fill(1);
        empty.CopyTo(Gpu.Upload<int>([]));
        Load("basics.cl").Launch("twice", Grid.Over(empty), empty);
        Assert.That(empty.Download(), Is.Empty);
        Assert.That(Gpu.Upload([1]).Slice(1, 0).Download(), Is.Empty);
    }

    [Test]
    public void BadSizesAreRefused()
    {
        Refused("negative", () => Gpu.Allocate<int>(-1));
        Refused("64 bits", () => Gpu.Allocate<int>(1L << 40, 1L << 40));
        Refused("64 bits", () => Gpu.Allocate<int>(1L << 62));
    }

    [Test]
    public void BuffersGoBeyondFourGibibytes()
    {
        const long far = (1L << 32) + 1;
        if (Gpu.Info.MaxAllocationBytes < far + 7)
        {
            Assert.Ignore("the device's buffers are smaller");
        }

        var x = Gpu.AllocateUninitialized<byte>(far + 7);
        x.Slice(0, 8).Fill(7);
        Load("basics.cl").Launch("poke", Grid.Items(1), x, far, 42);
        Holds<byte>(x.Slice(far, 1), 42);
        Holds<byte>(x.Slice(1, 1), 7);
    }

    [Test]
    public void RegionsCopyBetweenArraysAndBuffers()
    {
        var image = Gpu.Allocate<int>(3, 4);
        image.CopyRegionFrom(Counting<int>(10), [2, 5], new Region([2, 2], [0, 3], [1, 1]));
        Holds(image, 0, 0, 0, 0, 0, 3, 4, 0, 0, 8, 9, 0);

        int[] result = Repeated(6, -1);
        image.CopyRegionTo(result, [2, 3], new Region([2, 2], [1, 1], [0, 1]));
        Same(result, -1, 3, 4, -1, 8, 9);
        Refused("leaves the source", () => image.CopyRegionTo(result, [2, 3], new Region([2, 2], [2, 1])));
    }

    [Test]
    public void RegionsCopyInThreeDimensions()
    {
        var source = Gpu.Upload(Counting<int>(25, -1)).Slice(1, 24).Reshape(2, 3, 4);
        var target = Gpu.Allocate<int>(2, 2, 3);
        source.CopyRegionTo(target, new Region([2, 2, 2], [0, 1, 2], [0, 0, 1]));
        Holds(target, 0, 6, 7, 0, 10, 11, 0, 18, 19, 0, 22, 23);
        target.CopyRegionTo(target, new Region([2, 2, 2], [0, 0, 1]));
        Holds(target, 6, 7, 7, 10, 11, 11, 18, 19, 19, 22, 23, 23);
    }

    [Test]
    public void BuffersCopyToOtherDevices()
    {
        var x = Gpu.Upload(Counting<int>(100000));
        foreach (string name in new[] { "emulator", Selector })
        {
            using var other = Device.Open(name);
            var there = other.Allocate<int>(100000);
            var back = Gpu.Allocate<int>(99999);
            x.CopyTo(there);
            there.Slice(1, 99999).CopyTo(back);
            Holds(back, Counting<int>(99999, 1));
        }
    }

    private void RoundTrips<T>(params T[] values) where T : unmanaged => Holds(Gpu.Upload(values), values);

    private void FillsTheMiddle<T>(T value) where T : unmanaged
    {
        var x = Gpu.Allocate<T>(5);
        x.Slice(1, 3).Fill(value);
        Holds(x, default, value, value, value, default);
    }
}
