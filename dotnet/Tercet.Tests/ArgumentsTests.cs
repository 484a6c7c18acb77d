using System.Runtime.InteropServices;
using static Tercet.KernelArg;

namespace Tercet.Tests;

public sealed class ArgumentsTests(string selector) : DeviceSuite(selector)
{
    private static readonly Grid One = Grid.Items(1);

    [Test]
    public void NumbersConvertToTheParametersType()
    {
        var output = Gpu.Allocate<double>(7);
        Load("arguments.cl").Launch("numbers", One, output, -128, 65535, -5L, -1, 7, 5.0, 3);
        Holds(output, -128, 65535, -5, 4294967295, 7, 5, 3);
    }

    [Test]
    public void NumbersThatDoNotFitAreRefused()
    {
        var module = Load("arguments.cl");
        var output = Gpu.Allocate<double>(7);
        Refused("128", () => module.Launch("numbers", One, output, 128, 0, 0, 0, 0, 0, 0));
        Refused("-1", () => module.Launch("numbers", One, output, 0, -1, 0, 0, 0, 0, 0));
        Refused("2147483648", () => module.Launch("numbers", One, output, 0, 0, 1L << 31, 0, 0, 0, 0));
        Refused("takes an integer", () => module.Launch("numbers", One, output, 0, 0, 1.0, 0, 0, 0, 0));
    }

    [Test]
    public void CountAndKindAreChecked()
    {
        var module = Load("basics.cl");
        var x = Gpu.Upload([1f]);
        Refused("takes 2 arguments, not 1", () => module.Launch("scale", One, x));
        Refused("takes a buffer", () => module.Launch("scale", One, 1, 2f));
        Refused("takes a number", () => module.Launch("scale", One, x, x));
        Holds(x, 1);
    }

    [Test]
    public void BuffersMustHoldTheParametersType()
    {
        var module = Load("basics.cl");
        Refused("float64", () => module.Launch("scale", One, Gpu.Allocate<double>(1), 2f));
        Refused("int32", () => module.Launch("scale", One, Gpu.Allocate<int>(1), 2f));
        Refused("int64", () => module.Launch("twice", One, Gpu.Allocate<long>(1)));

        var otherSign = Gpu.Upload([21u]);
        module.Launch("twice", One, otherSign);
        Holds(otherSign, 42u);
    }

    [Test]
    public void ComplexBuffersFitScalarsAndPairs()
    {
        var z = Gpu.Upload([new ComplexF(1, 2)]);
        Load("basics.cl").Launch("scale", Grid.Items(2), z, 2f);
        Load("features.cl").Launch("conjugate", One, z);
        Holds(z, new ComplexF(2, -4));
    }

    [Test]
    public void PointersTakeNullAndVoidTakesAnything()
    {
        var module = Load("arguments.cl");
        var answers = Gpu.Allocate<int>(3);
        module.Launch("is_null", One, null, answers);
        module.Launch("is_null", One, Gpu.Allocate<int>(1), answers.Slice(1, 1));
        module.Launch("first_byte", One, Gpu.Upload<short>([0, 9]).Slice(1, 1), answers.Slice(2, 1));
        Holds(answers, 1, 0, 9);
    }

    [Test]
    public void StructsPassByValueWithTheirPadding()
    {
        var module = Load("arguments.cl");
        var sum = Gpu.Allocate<double>(1);
        module.Launch("sum_fields", One, sum, 0, Of(new Padded(1, 2.5, 3)));
        Holds(sum, 6.5);
        Refused("24 bytes, not 10", () => module.Launch("sum_fields", One, sum, 0, Of(new Packed(1, 2.5, 3))));
    }

    [Test]
    public void StructsPassInBuffers()
    {
        var module = Load("arguments.cl");
        var sums = Gpu.Allocate<double>(2);
        module.Launch("sum_records", Grid.Items(2), Gpu.Upload<Padded>([new(1, 2.5, 3), new(4, 0.25, 5)]), sums);
        Holds(sums, 6.5, 9.25);
        Refused("float64", () => module.Launch("sum_records", One, Gpu.Allocate<double>(3), sums));
    }

    [Test]
    public void GoByParameterName()
    {
        var module = Load("basics.cl");
        var x = Gpu.Upload([1f, 2f]);
        var y = Gpu.Allocate<float>(2);
        module.Launch("saxpy", Grid.Items(2), Named("a", 3), Named("y", y), Named("x", x));
        module.Launch("saxpy", Grid.Items(2), y, Named("a", 1), Named("x", x));
        Holds(y, 4, 8);

        Refused("no parameter \"b\"", () => module.Launch("saxpy", Grid.Items(2), y, x, Named("b", 1)));
        Refused("twice", () => module.Launch("saxpy", Grid.Items(2), y, x, Named("x", x)));
        Refused("no name", () => module.Launch("saxpy", Grid.Items(2), Named("y", y), x, 1));
    }

    private readonly record struct Padded(byte First, double Middle, byte Last);

    [StructLayout(LayoutKind.Sequential, Pack = 1)]
    private readonly record struct Packed(byte First, double Middle, byte Last);
}
