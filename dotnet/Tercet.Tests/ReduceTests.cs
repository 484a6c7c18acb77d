namespace Tercet.Tests;

public sealed class ReduceTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void IntegersMatchALoop()
    {
        int[] values = Scattered(140010);
        var x = Gpu.Upload(values);
        foreach (var (first, count) in new[] { (0, 1), (3, 2), (0, 4097), (1, 12345), (2, 140001) })
        {
            var view = x.Slice(first, count);
            int[] part = values[first..(first + count)];
            Assert.That(Reduce.Sum(view), Is.EqualTo(part.Sum()));
            Assert.That(Reduce.Mean(view), Is.EqualTo(part.Average()));
            Assert.That((Reduce.Min(view), Reduce.Max(view)), Is.EqualTo((part.Min(), part.Max())));
            Assert.That(Reduce.ArgMin(view), Is.EqualTo(Array.IndexOf(part, part.Min())));
            Assert.That(Reduce.ArgMax(view), Is.EqualTo(Array.IndexOf(part, part.Max())));
        }
    }

    [Test]
    public void IntegerSumsAndProductsWiden()
    {
        Assert.That(Reduce.Sum(Gpu.Upload<ushort>([65535, 65535])), Is.EqualTo(131070));
        Assert.That(Reduce.Sum(Gpu.Upload(Repeated(3, 2_000_000_000))), Is.EqualTo(6_000_000_000));
        Assert.That(Reduce.Sum(Gpu.Upload(Repeated<sbyte>(1001, -128))), Is.EqualTo(-128128));
        Assert.That(Reduce.Product(Gpu.Upload<int>([100000, -100000, 3])), Is.EqualTo(-30_000_000_000));
    }

    [Test]
    public void FloatSumsKeepSmallTerms()
    {
        var x = Gpu.Upload<float>([1e8f, .. Repeated(100000, 0.25f)]);
        Assert.That(Reduce.Sum(x), Is.EqualTo(1e8 + 25000).Within(16));
        Assert.That(Reduce.As<double>(x, Reduction.Sum), Is.EqualTo(1e8 + 25000));
        Assert.That(Reduce.Mean(x.Slice(1, 100000)), Is.EqualTo(0.25f));
        Assert.That(Reduce.Sum(Gpu.Upload<float>([1, float.PositiveInfinity, 2])), Is.EqualTo(float.PositiveInfinity));
    }

    [Test]
    public void EveryRunGivesTheSameBits()
    {
        var x = Gpu.Upload(Noise<float>(140001));
        Assert.That(Enumerable.Range(0, 4).Select(_ => Reduce.Sum(x)).Distinct().Count(), Is.EqualTo(1));
    }

    [Test]
    public void ComplexNumbersAddAndMultiply()
    {
        var z = Gpu.Upload<Complex>([new(1, 2), new(3, -1), new(2, 2)]);
        Assert.That(Reduce.Sum(z), Is.EqualTo(new Complex(6, 3)));
        Assert.That(Reduce.Product(z), Is.EqualTo(new Complex(0, 20)));
        Assert.That(Reduce.Mean(Gpu.Upload<ComplexF>([new(1, 2), new(3, -1)])), Is.EqualTo(new ComplexF(2, 0.5f)));
    }

    [Test]
    public void ExtremesFollowNumPy()
    {
        Assert.That(Reduce.Max(Gpu.Upload<float>([-3, -1, -2])), Is.EqualTo(-1));
        Assert.That(Reduce.ArgMax(Gpu.Upload<float>([-0f, 0, -1])), Is.Zero);
        Assert.That(Reduce.ArgMax(Gpu.Upload(Repeated(2, float.NegativeInfinity))), Is.Zero);
        var x = Gpu.Upload<float>([1, float.PositiveInfinity, float.NaN, float.NaN]);
        Assert.That(Reduce.Max(x), Is.NaN);
        Assert.That(Reduce.ArgMax(x), Is.EqualTo(2));
        Assert.That(Reduce.Max(Gpu.Upload<byte>([1, 200, 7])), Is.EqualTo(200));
    }

    [Test]
    public void AlongEachAxisMatchesALoop()
    {
        foreach (long[] shape in new long[][] { [5, 37, 11], [1, 50000, 3], [3, 1, 2051] })
        {
            int[] values = Scattered((int)Product(shape));
            var x = Gpu.Upload(values).Reshape(shape);
            for (int axis = 0; axis < 3; axis++)
            {
                (int length, int inner) = ((int)shape[axis], (int)Product(shape[(axis + 1)..]));
                int[][] lines = Array.ConvertAll(Counting<int>(values.Length / length), i =>
                    Array.ConvertAll(Counting<int>(length), k => values[(i / inner * length + k) * inner + i % inner]));
                var output = Gpu.Allocate<long>(lines.Length);
                Reduce.Along(x, output, Reduction.Sum, axis);
                Holds(output, [.. lines.Select(line => line.Sum())]);
                Reduce.Along(x, output, Reduction.ArgMax, axis - 3);
                Holds(output, [.. lines.Select(line => Array.IndexOf(line, line.Max()))]);
            }
        }
    }

    [Test]
    public void ResultsCanStayOnTheDevice()
    {
        var x = Gpu.Upload<float>([1, 2, 3, 4, 5, 9]);
        var output = Gpu.Upload<float>([0, 0, 0, -1]);
        using Recording recording = Gpu.Record(stream =>
        {
            Reduce.Into(x, output, Reduction.Mean, stream);
            Reduce.Along(x.Reshape(2, 3), output.Slice(1, 2).Reshape(2, 1), Reduction.Max, 1, stream);
            Refused("cannot be recorded", () => Reduce.Sum(x, stream));
        });
        recording.Replay();
        Holds(output, 4, 3, 9, -1);
        Reduce.Into(x, x.Slice(2, 1), Reduction.Mean);
        Holds(x, 1, 2, 4, 4, 5, 9);
    }

    [Test]
    public void AnExpressionIsReducedWithoutBeingStored()
    {
        var (x, y) = (Gpu.Upload<float>([1, 2, 3]), Gpu.Upload<float>([1, 7, 1]));
        Assert.That(Reduce.Map<double>("abs(x - y)", [x, y], Reduction.Max), Is.EqualTo(5));
        Assert.That(Reduce.Map<long>("x > limit", [x, 1.5], Reduction.Sum), Is.EqualTo(2));
    }

    [Test]
    public void OfNothingIsNeutralOrRefused()
    {
        var none = Gpu.Allocate<int>(0);
        Assert.That((Reduce.Sum(none), Reduce.Product(none)), Is.EqualTo((0L, 1L)));
        Refused("no elements have no max", () => Reduce.Max(none));
        var output = Gpu.Upload<long>([7, 7]);
        Reduce.Along(none.Reshape(2, 0), output, Reduction.Max, 0);
        Holds(output, 7, 7);
        Reduce.Along(none.Reshape(2, 0), output, Reduction.Sum, 1);
        Holds(output, 0, 0);
        Reduce.InclusiveSum(none, none);
    }

    [Test]
    public void PrefixSumsMatchALoop()
    {
        int[] values = Scattered(270010);
        var x = Gpu.Upload(values);
        foreach (var (first, count) in new[] { (0, 1), (0, 1000), (1, 8193), (0, 270001) })
        {
            var output = Gpu.Upload(Repeated(count + 1, -1L));
            Reduce.InclusiveSum(x.Slice(first, count), output);
            long sum = 0;
            Holds(output, [.. values[first..(first + count)].Select(value => sum += value), -1]);
        }

        Reduce.ExclusiveSum(x.Slice(3, x.Length - 3), x.Slice(3, x.Length - 3));
        int before = 0;
        Holds(x, [.. values[..3], 0, .. values[3..^1].Select(value => before += value)]);
    }

    [Test]
    public void FloatPrefixSumsDoNotDrift()
    {
        var x = Gpu.Upload(Repeated(100000, 0.1f));
        Reduce.InclusiveSum(x, x);
        Assert.That(x.Download().Select((sum, i) => Math.Abs(sum / (0.1f * (i + 1.0)) - 1)).Max(), Is.LessThan(1e-6));
    }

    [Test]
    public void HistogramsMatchALoop()
    {
        int[] values = Scattered(70001);
        var x = Gpu.Upload(values);
        foreach (var (bins, width) in new[] { (100, 4), (7, 49), (9000, 1) })
        {
            var expected = new long[bins];
            foreach (int value in values.Where(value => value >= -100 && value + 100 <= bins * width))
            {
                expected[Math.Min((value + 100) / width, bins - 1)]++;
            }

            var counts = Gpu.Upload(Repeated(bins, 5L));
            Reduce.Histogram(x, counts, -100, bins * width - 100);
            Holds(counts, expected);
        }
    }

    [Test]
    public void HistogramBinsFollowNumPy()
    {
        var counts = Gpu.Allocate<int>(4);
        var x = Gpu.Upload<float>([0, 0.24f, 0.25f, 0.75f, 1, 1.01f, -0.01f, float.NaN, float.PositiveInfinity]);
        Reduce.Histogram(x, counts, 0, 1);
        Holds(counts, 2, 1, 0, 2);
        Reduce.Histogram(Gpu.Upload<byte>([0, 63, 64, 255, 255]), counts, 0, 256);
        Holds(counts, 2, 1, 0, 2);
        Reduce.Histogram(Gpu.Allocate<float>(0), counts, 0, 1);
        Holds(counts, 0, 0, 0, 0);
    }

    [Test]
    public void BadArgumentsAreRefused()
    {
        var x = Gpu.Allocate<float>(2, 3);
        var output = Gpu.Upload<float>([7, 7]);
        var counts = output.Cast<int>();
        using var other = Device.Open("emulator");
        Refused("no axis 2", () => Reduce.Along(x, output, Reduction.Sum, 2));
        Refused("needs (3)", () => Reduce.Along(x, output, Reduction.Sum, 0));
        Refused("use int64", () => Reduce.Into(x, output, Reduction.ArgMax));
        Refused("floating-point", () => Reduce.Into(x, counts, Reduction.Sum));
        Refused("no order", () => Reduce.ArgMax(x.Cast<ComplexF>()));
        Refused("not a number", () => Reduce.As<Guid>(x, Reduction.Sum));
        Refused("no operand is a buffer", () => Reduce.Map<double>("a", [1], Reduction.Sum));
        Refused("needs (2, 3)", () => Reduce.InclusiveSum(x, output));
        Refused("floating-point", () => Reduce.ExclusiveSum(output, counts));
        Refused("finite range", () => Reduce.Histogram(x, counts, 1, 1));
        Refused("finite range", () => Reduce.Histogram(x, counts, 0, double.NaN));
        Refused("bins, not 0", () => Reduce.Histogram(x, counts.Slice(0, 0), 0, 1));
        Refused("use int64", () => Reduce.Histogram(x, output, 0, 1));
        Refused("another device", () => Reduce.Into(x, other.Allocate<float>(1), Reduction.Sum));
        Raises<ArgumentNullException>("output", () => Reduce.Into(x, null!, Reduction.Sum));
        x.Dispose();
        Closed(() => Reduce.Into(x, output, Reduction.Sum));
        Holds(output, 7, 7);
    }

    // From -500 to 499, in no order.
    private static int[] Scattered(int count) =>
        Array.ConvertAll(Counting<uint>(count, 1), i => (int)(i * 2654435761 >> 8) % 1000 - 500);
}
