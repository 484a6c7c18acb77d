namespace Tercet.Tests;

public sealed class CompileTests(string selector) : DeviceSuite(selector)
{
    private const string AddOffset = "#include \"offset.h\"\nkernel void shift(global float* x) { *x += OFFSET; }\n";

    [Test]
    public void FromAStringWithDefines()
    {
        var options = new CompileOptions().Define("FACTOR", 0.5f).Define("OFFSET", -3).Define("MINUS", "-");
        TurnsFourInto(5, Gpu.Compile("kernel void shift(global float* x) { *x = *x * FACTOR MINUS OFFSET; }", options));
    }

    [Test]
    public void FromAFileWithItsIncludes() => TurnsFourInto(19, Load("with_include.cl", new CompileOptions().Define("FACTOR", 2)));

    [Test]
    public void WithIncludeDirectoriesAndHeadersInMemory()
    {
        TurnsFourInto(15, Gpu.Compile(AddOffset, new CompileOptions().IncludeDirectory(DataPath("kernels/parts"))));
        TurnsFourInto(5, Gpu.Compile(AddOffset, new CompileOptions().Header("offset.h", "#define OFFSET 1")));
    }

    [Test]
    public void AChangedIncludeIsNotServedFromTheCache()
    {
        using var folder = new TemporaryFolder();
        string path = folder.Write("shift.cl", AddOffset);
        folder.Write("offset.h", "#define OFFSET 1");
        TurnsFourInto(5, Gpu.Load(path));
        folder.Write("offset.h", "#define OFFSET 2");
        TurnsFourInto(6, Gpu.Load(path));
    }

    [Test]
    public void AnErrorGivesFileLineAndText()
    {
        var error = Raises<CompileException>(
            "undeclared identifier 'missing'",
            () => Gpu.Compile("kernel void f(global int* x) {\n  *x = missing;\n}", new() { Name = "broken.cl" }));
        Assert.That((error.File, error.Line), Is.EqualTo(("broken.cl", 2)));
    }

    [Test]
    public void FilesWorkAsPeopleSaveThem()
    {
        using var folder = new TemporaryFolder();
        folder.Write("Zoë 测试 😀/offset.h", "\uFEFF// é\r\n#define OFFSET \\\r\n  3\r\n");
        TurnsFourInto(7, Gpu.Load(folder.Write("Zoë 测试 😀/SHIFT.CL", "\uFEFF" + AddOffset.ReplaceLineEndings("\r\n"))));
        Raises<CompileException>("Zoë 测试 😀/bad.cl", () => Gpu.Load(folder.Write("Zoë 测试 😀/bad.cl", "nonsense")));
    }

    [Test]
    public void AMissingOrUnknownFileIsRefused()
    {
        Refused("absent.cl", () => Load("absent.cl"));
        Refused(".cubin", () => Load("parts/base.h"));
    }

    [Test]
    public void ADefineStaysText()
    {
        Refused("define", () => Gpu.Compile("", new CompileOptions().Define("A", "1\n#include \"other.h\"")));
        Refused("define", () => Gpu.Compile("", new CompileOptions().Define("A -I/", "1")));
    }

    [Test]
    public void CudaKernelsLaunchByTheirSourceNames()
    {
        if (IsOn(Backend.OpenCL))
        {
            Refused("cannot run CUDA C++", () => Load("basics.cu"));
            return;
        }

        var module = Load("basics.cu");
        var grid = Grid.Blocks(1).Threads(3);
        var ints = Gpu.Upload([1, 2, 3]);
        var floats = Gpu.Upload<float>([1, 2, 3]);
        module.Launch("twice", grid, ints);
        module.Launch("reverse", grid.SharedBytes(12), ints);
        module.Launch("scale<int>", grid, ints, 10);
        module.Launch("image::brighten", grid, floats, 1, 2);
        module.Launch("brighten", grid, floats, 1, 1);
        module.Launch("scale<float>", grid, floats, 0.5);
        Holds(ints, 60, 40, 20);
        Holds(floats, 1.5f, 1.5f, 1.5f);
        Refused("block size", () => module.Launch("twice", Grid.Items(3), ints));
        Refused("float32", () => module.Launch("twice", grid, floats));
    }

    [Test]
    public void PtxRunsOnCudaAlone()
    {
        if (!IsOn(Backend.Cuda))
        {
            Refused("CUDA alone", () => Load("add.ptx"));
            return;
        }

        var module = Load("add.ptx");
        var grid = Grid.Blocks(1).Threads(2);
        var x = Gpu.Upload([1, 2, 3]);
        module.Launch("add", grid, x.Slice(1, 2), 10);
        Holds(x, 1, 12, 13);
        Refused("takes 2 arguments", () => module.Launch("add", grid, x));
        Refused("size", () => module.Launch("add", grid, x, 1.0));
    }

    private void TurnsFourInto(float expected, KernelModule module)
    {
        var x = Gpu.Upload([4f]);
        module.Launch("shift", Grid.Items(1), x);
        Holds(x, expected);
    }
}
