namespace Tercet.Tests;

public sealed class ImageKernelsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ConvertToTheTypeOfEachImage()
    {
        using var scale = KernelNamed("scale");
        var src = Gpu.Upload<float>([9, -1, 0.75f, 50, 200]).CastAt<float>(1, 2, 2);
        var floats = Gpu.Allocate<float>(2, 2);
        var bytes = Gpu.Allocate<sbyte>(1, 2, 2);
        scale.Launch(Grid.Over(src), ("src", src), ("dst", floats), ("factor", 2));
        scale.Launch(Grid.Over(src), ("factor", 2), ("dst", bytes), ("src", src));
        Holds(floats, -2, 1.5f, 100, 400);
        Holds<sbyte>(bytes, -2, 1, 100, 127);
    }

    [Test]
    public void KnowEachShape()
    {
        using var measure = KernelNamed("measure");
        using var stream = Gpu.CreateStream();
        int[] Measured(params long[] shape)
        {
            var dst = Gpu.Allocate<int>(4);
            measure.Launch(stream, Grid.Items(1), ("src", Gpu.Allocate<short>(shape)), ("dst", dst));
            return dst.Download(stream);
        }

        Same(Measured(2, 3, 4), 4, 3, 2, 2);
        Same(Measured(0, 5), 5, 0, 1, 2);
        Same(Measured(2, 3, 4), 4, 3, 2, 2);
    }

    [Test]
    public void ClampReadsAndDropWritesOutside()
    {
        using var move = KernelNamed("move");
        var src = Gpu.Upload(Counting<int>(6, 1)).Reshape(2, 3);
        var dst = Gpu.Allocate<int>(2, 3);
        move.Launch(Grid.Items(3, 4), ("src", src), ("dst", dst), ("read_at", -1), ("write_at", 1));
        Holds(dst, 0, 1, 1, 0, 4, 4);
        move.Launch(Grid.Over(src), ("src", src), ("dst", dst), ("read_at", 1), ("write_at", -1));
        Holds(dst, 3, 3, 1, 6, 6, 4);
    }

    [Test]
    public void SampledImagesInterpolate()
    {
        float[] Stretched(string address)
        {
            using var stretch = KernelNamed("stretch", new CompileOptions().Define("SAMPLED_src").Define("ADDRESS", address));
            var dst = Gpu.Allocate<float>(4);
            stretch.Launch(Grid.Over(dst), ("src", Gpu.Upload<int>([4, 8])), ("dst", dst));
            return dst.Download();
        }

        Same(Stretched("CLK_ADDRESS_CLAMP"), 3, 5, 7, 6);
        Same(Stretched("CLK_ADDRESS_CLAMP_TO_EDGE"), 4, 5, 7, 8);
        Same(Stretched("CLK_ADDRESS_REPEAT"), 5, 5, 7, 7);
    }

    [Test]
    public void ErrorsKeepTheirLine()
    {
        using var broken = new ImageKernel(Gpu, "\uFEFFkernel void broken(IMAGE_dst_TYPE dst) {\r\n  oops;\r\n}", "broken");
        var error = Raises<CompileException>("source.cl:2:", () => broken.Launch(Grid.Items(1), ("dst", Gpu.Allocate<int>(1))));
        Assert.That(error.Line, Is.EqualTo(2));
    }

    [Test]
    public void RefuseBadArguments()
    {
        var measure = KernelNamed("measure");
        var x = Gpu.Allocate<int>(4);
        var one = Grid.Items(1);
        Refused("image named dst", () => measure.Launch(one, ("src", x)));
        Refused("given twice", () => measure.Launch(one, ("src", x), ("src", x)));
        Refused("not a parameter's name", () => measure.Launch(one, ("src\n#error", x)));
        Refused("at most three axes", () => measure.Launch(one, ("src", x.Reshape(1, 1, 2, 2)), ("dst", x)));
        Refused("real numbers", () => measure.Launch(one, ("src", x.Cast<ComplexF>()), ("dst", x)));
        Refused("cannot read", () => ImageKernel.Load(Gpu, "missing.cl", "measure"));
        measure.Dispose();
        Closed(() => measure.Launch(one, ("src", x), ("dst", x)));
    }

    private ImageKernel KernelNamed(string name, CompileOptions? options = null) =>
        ImageKernel.Load(Gpu, DataPath("kernels/images.cl"), name, options);
}
