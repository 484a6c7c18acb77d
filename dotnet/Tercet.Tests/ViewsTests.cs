namespace Tercet.Tests;

public sealed class ViewsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ShareMemoryWithTheirParent()
    {
        var x = Gpu.Upload(Counting<int>(8));
        var image = x.Reshape(2, 4);
        x.Slice(4, 2).Fill(9);
        Same(image.Shape.ToArray(), 2, 4);
        Holds(image, 0, 1, 2, 3, 9, 9, 6, 7);
    }

    [Test]
    public void NestInKernels()
    {
        var x = Gpu.Upload(Counting<int>(8));
        Load("basics.cl").Launch("twice", Grid.Items(2), x.Slice(1, 6).Slice(2, 2));
        Holds(x, 0, 1, 2, 6, 8, 5, 6, 7);
    }

    [Test]
    public void AKernelDoublesTheSecondHalfThroughACast()
    {
        var half = Gpu.Upload(Counting<int>(1024)).CastAt<int>(512, 512);
        Load("basics.cl").Launch("twice", Grid.Over(half), half);
        int[] result = new int[1024];
        half.CopyTo(result);
        Same(result[..512], [.. Counting<int>(512, 512).Select(i => 2 * i)]);
    }

    [Test]
    public void BytesCopyFromACastWithAnOffset() =>
        Holds(Gpu.Upload(Counting<byte>(1024)).CastAt<byte>(65, 512), Counting<byte>(512, 65));

    [Test]
    public void ACastsOffsetCountsTheNewType()
    {
        var x = Gpu.Upload(Counting<float>(8));
        Holds(x.CastAt<ComplexF>(offset: 1, 3), new(2, 3), new(4, 5), new(6, 7));
        Holds(x.CastAt<int>(1, 1), 0x3F800000);
    }

    [Test]
    public void ACastMayCoverLess()
    {
        var x = Gpu.Upload(Counting<float>(7));
        Assert.That(x.Cast<ComplexF>().Length, Is.EqualTo(3));
        Holds(x.Cast<float>(2, 1, 1, 2), 0, 1, 2, 3);
    }

    [Test]
    public void CannotLeaveTheirParent()
    {
        var x = Gpu.Upload(Counting<float>(8));
        Refused("8 elements", () => x.Slice(5, 4));
        Refused("offset -1", () => x.Slice(-1, 2));
        Refused("4 elements", () => x.Slice(2, 4).Slice(0, 5));
        Refused("4 elements", () => x.CastAt<double>(2, 3));
        Refused("4294967297", () => x.Slice((1L << 32) + 1, 1));
        Refused("(2, 3)", () => x.Reshape(2, 3));
    }

    [Test]
    public void MustBeAlignedForTheirType() => Refused("multiple of 8", () => Gpu.Allocate<float>(8).Slice(1, 4).Cast<double>());
}
