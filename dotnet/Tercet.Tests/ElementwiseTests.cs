using static Tercet.Elementwise;

namespace Tercet.Tests;

public sealed class ElementwiseTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ViewsAtAnyOffsetMatchALoop()
    {
        float[] values = Noise<float>(5010);
        var x = Gpu.Upload(values);
        foreach (var (left, right, first, count) in new[] { (0, 4, 0, 5000), (1, 5, 1, 4099), (1, 2, 3, 777), (3, 3, 3, 1) })
        {
            float[] expected = Repeated(5010, 9f);
            var output = Gpu.Upload(expected);
            for (int i = 0; i < count; i++)
            {
                expected[first + i] = values[left + i] + values[right + i];
            }

            Add(x.Slice(left, count), x.Slice(right, count), output.Slice(first, count + 1));
            Holds(output, expected);
        }
    }

    [Test]
    public void ArithmeticWorksInPlace()
    {
        var (x, y) = (Floats(1, -2, 3), Floats(4, 8, -1));
        Multiply(x, y, x);
        Subtract(x, y, x);
        Holds(x, 0, -24, -2);
        Scale(0.5, x, x);
        Absolute(x, x);
        Holds(x, 0, 12, 1);
        MultiplyAdd(2, x, 3, y, y);
        Holds(y, 12, 48, -1);
        Divide(Gpu.Upload<int>([1, 6, -1]), Gpu.Upload<int>([2, 4, 0]), y);
        Holds(y, 0.5f, 1.5f, float.NegativeInfinity);
    }

    [Test]
    public void AnOutputMayOverlapAnInput()
    {
        var x = Gpu.Upload(Counting<float>(3000));
        Add(x.Slice(0, 2999), x.Slice(1, 2999), x.Slice(1, 2999));
        Holds(x, [0, .. Counting<float>(2999, 1).Select(i => 2 * i - 1)]);
    }

    [Test]
    public void RealAndComplexOperandsMix()
    {
        var z = Gpu.Upload<ComplexF>([new(1, 2), new(3, -4)]);
        var x = Floats(2, -1);
        var output = Gpu.Allocate<ComplexF>(2);
        Multiply(z, z, output);
        Holds(output, new(-3, 4), new(-7, -24));
        Multiply(x, z, output);
        Add(output, x, output);
        Holds(output, new(4, 4), new(-4, 4));
        Scale(new Complex(0, 2), x, output);
        Holds(output, new(0, 4), new(0, -2));
        RealPart(z, x);
        Holds(x, 1, 3);
        ImaginaryPart(z, x);
        Holds(x, 2, -4);
        Absolute(z, x);
        Assert.That(x.Download()[1], Is.EqualTo(5).Within(1e-6));
    }

    [Test]
    public void ConversionsAreDefinedForEveryValue()
    {
        var x = Floats(1.9f, -1.9f, 300, 1e20f, float.NegativeInfinity, float.NaN);
        var (ints, bytes, z) = (Gpu.Allocate<int>(6), Gpu.Allocate<sbyte>(6), Gpu.Allocate<Complex>(2));
        Elementwise.Convert(x, ints);
        Holds(ints, 1, -1, 300, int.MaxValue, int.MinValue, 0);
        Elementwise.Convert(x, bytes);
        Holds<sbyte>(bytes, 1, -1, 127, 127, -128, 0);
        Elementwise.Convert(ints, bytes);
        Holds<sbyte>(bytes, 1, -1, 44, -1, 0, 0);
        Elementwise.Convert(bytes.Cast<byte>(2), z);
        Holds(z, 1, 255);
    }

    [Test]
    public void MultiplyAddWorksOnRegions()
    {
        float[] values = Counting<float>(30 * 45);
        float[] expected = [.. values];
        for (int i = 0; i < 19 * 11; i++)
        {
            int place = i / 11 * 45 + i % 11;
            expected[place + 45 + 15] = 2 * values[place + 10 * 45 + 20] + 0.5f * values[place + 45 + 15];
        }

        var (x, y) = (Gpu.Upload(values).Reshape(30, 45), Gpu.Upload(values).Reshape(30, 45));
        var region = new Region([19, 11], [10, 20], [1, 15]);
        MultiplyAddRegion(2, x, 0.5, y, region);
        Holds(y, expected);
        MultiplyAddRegion(2, x, 0.5, x, region);
        Holds(x, expected);
    }

    [Test]
    public void MatricesMultiply()
    {
        var m = Gpu.Upload<ComplexF>([new(1, 1), 2, 3, new(0, 1), 1, 2, 3, 4]);
        var z = Gpu.Upload<ComplexF>([new(0, 1), 2]);
        var output = Gpu.Allocate<ComplexF>(9).Slice(1, 8);
        ComplexF value = new(6.5f, 1);
        FillDiagonal2x2(value, output);
        Holds(output, value, 0, 0, value, value, 0, 0, value);
        Multiply2x2(z, z, output);
        Holds(output, -1, 0, 0, -1, 4, 0, 0, 4);
        Multiply2x2(z, m, output);
        Holds(output, new(-1, 1), new(0, 2), new(0, 3), -1, 2, 4, 6, 8);
        Multiply2x2(m, Floats(2, 0), output);
        Holds(output, new(2, 2), 4, 6, new(0, 2), 0, 0, 0, 0);
        Multiply2x2(m.Slice(0, 4), m.Slice(4, 4), m.Slice(0, 4));
        Holds(m, new(7, 1), new(10, 2), new(3, 3), new(6, 4), 1, 2, 3, 4);
    }

    [Test]
    public void AnExpressionTakesOperandsByPositionOrName()
    {
        var (x, y, output) = (Floats(1, 2, 3), Gpu.Upload<int>([10, 20, 30]), Gpu.Allocate<float>(3));
        Map("a * x + y", [2.0, x, y], output);
        Holds(output, 12, 24, 36);
        Map("a * x + y", [y, KernelArg.Named("x", x), KernelArg.Named("a", -1)], output);
        Holds(output, 9, 18, 27);
        Map("index() * 0.5f", [], output);
        Holds(output, 0, 0.5f, 1);
    }

    [Test]
    public void ExpressionsFollowTheRulesOfC()
    {
        var (n, output, z) = (Gpu.Upload<int>([7, -7, 0]), Gpu.Allocate<int>(3), Gpu.Allocate<Complex>(3));
        Map("n > 0 && !(n == 3) ? 1 + 2 * n % 4 << 1 : -n / 2 - (0x10 | 1)", [n], output);
        Holds(output, 6, -14, -17);
        Map("100 / n + clamp(n, -1, 2)", [n], output);
        Holds(output, 16, -15, 0);
        Complex w = new(1, 2);
        Map("exp(complex(0, n)) * conj(w) / (w + sqrt(abs(n)))", [n, KernelArg.Of(w)], z);
        Complex expected = Complex.FromPolarCoordinates(1, -7) * Complex.Conjugate(w) / (w + Math.Sqrt(7));
        Assert.That((z.Download()[1] - expected).Magnitude, Is.LessThan(1e-14));
    }

    [Test]
    public void EqualityComparesShapesAndValues()
    {
        var (x, y) = (Gpu.Upload(Counting<float>(6000)), Gpu.Upload(Counting<float>(6000)));
        Assert.That(AllEqual(x, y));
        Assert.That(AllEqual(x.Slice(0, 0), y.Slice(0, 0)));
        Assert.That(AllEqual(x, y.Slice(0, 5999)), Is.False);
        Assert.That(AllEqual(x.Reshape(2, 3000), y.Reshape(3000, 2)), Is.False);
        y.Slice(5999, 1).Fill(float.NaN);
        Assert.That(AllEqual(x, y), Is.False);
        Assert.That(AllEqual(y, y), Is.False);
    }

    [Test]
    public void RelativeErrorsAreSummarised()
    {
        // The errors are 0, 0.5, 0.25 and, where the exact value is zero, 0.25.
        ErrorStatistics error = RelativeError(Floats(1, 3, -5, 0.25f), Gpu.Upload<double>([1, 2, -4, 0]));
        Assert.That(error, Is.EqualTo(new ErrorStatistics(0, 0.5, 0.25, Math.Sqrt(0.125 / 4))));
    }

    [Test]
    public void CanBeRecorded()
    {
        var x = Floats(1, 2);
        using Recording recording = Gpu.Record(stream => Map("a * x + 1", [2, x], x, stream));
        recording.Replay();
        recording.Replay();
        Holds(x, 7, 11);
    }

    [Test]
    public void BadExpressionsAreRefused()
    {
        var x = Floats(1, 2);
        Refused("a name or a number at character 4", () => Map("x +", [x], x));
        Refused("an operator at character 2", () => Map("x; out[9] = 0", [x], x));
        Refused("\")\" at character 3", () => Map("(x", [x], x));
        Refused("no function \"sine\"", () => Map("sine(x)", [x], x));
        Refused("pow takes 2", () => Map("pow(x)", [x], x));
        Refused("an operand for y", () => Map("x + y", [x], x));
        Refused("does not use operand 2 (b)", () => Map("x", [x, KernelArg.Named("b", 1)], x));
        Refused("integers alone", () => Map("x ^ 2", [x], x));
        Refused("does not take complex", () => Map("complex(x, x) < 1", [x], x));
        Refused("nests", () => Map(new string('(', 1000) + "x", [x], x));
        Refused("limit is 4096", () => Map(new string(' ', 5000) + "x", [x], x));
        Holds(x, 1, 2);
    }

    [Test]
    public void BadArgumentsAreRefused()
    {
        var (x, z) = (Gpu.Upload(Counting<float>(6)), Gpu.Allocate<ComplexF>(6));
        using var other = Device.Open("emulator");
        Refused("shapes (6) and (5)", () => Add(x, x.Slice(0, 5), x));
        Refused("shapes (2, 3) and (3, 2)", () => Add(x.Reshape(2, 3), x.Reshape(3, 2), x));
        Refused("needs (6)", () => Add(x, x, x.Slice(0, 5)));
        Refused("real part", () => Elementwise.Convert(z, x));
        Refused("operand 2", () => Map("x + y", [x, KernelArg.Null], x));
        Refused("leaves the source", () => MultiplyAddRegion(1, x, 1, x, new Region([4], [3], [0])));
        Refused("four complex numbers", () => FillDiagonal2x2(1, z));
        Refused("an input has 6", () => Multiply2x2(z, z, z.Slice(0, 4)));
        Refused("convert one", () => AllEqual(x, z));
        Refused("another device", () => Add(x, other.Allocate<float>(6), x));
        Raises<ArgumentNullException>("expression", () => Map(null!, [x], x));
        z.Dispose();
        Closed(() => Absolute(z, x));
        Holds(x, Counting<float>(6));
    }

    private DeviceBuffer<float> Floats(params float[] values) => Gpu.Upload(values);
}
