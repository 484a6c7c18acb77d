namespace Tercet.Tests;

public sealed class IamaxTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void RealTypesMatchALoop()
    {
        CheckAgainstALoop<float>();
        CheckAgainstALoop<double>();
    }

    [Test]
    public void ComplexTypesMatchALoop()
    {
        CheckAgainstALoop<ComplexF>();
        CheckAgainstALoop<Complex>();
    }

    [Test]
    public void FollowsTheRulesOfBlas()
    {
        Assert.That(Iamax(1, 5, -5), Is.EqualTo(2));
        Assert.That(Gpu.Blas.Iamax(Gpu.Upload<float>([1, 0, 2, 0, 3]), 3, 2), Is.EqualTo(3));
        Assert.That(Gpu.Blas.Iamax(Gpu.Upload<ComplexF>([3, new(2, 2)])), Is.EqualTo(2));
        Assert.That(Iamax(0, 0, 0), Is.EqualTo(1));
        Assert.That(Iamax(), Is.Zero);
        Assert.That(Iamin(3, -1, 1, float.PositiveInfinity), Is.EqualTo(2));
        Assert.That(Iamin(float.PositiveInfinity, float.PositiveInfinity), Is.EqualTo(1));
    }

    [Test]
    public void TheFirstNanWins()
    {
        Assert.That(Iamax(0, float.NaN, 2), Is.EqualTo(2));
        Assert.That(Iamax(float.PositiveInfinity, -float.NaN, float.NaN), Is.EqualTo(2));
        Assert.That(Iamin(0, 1, float.NaN), Is.EqualTo(3));
    }

    [Test]
    public void TheFirstOfEqualsWinsAcrossBlocks()
    {
        var x = Gpu.Allocate<float>(1000003);
        foreach (long place in new[] { 1000002, 700001, 65536, 5 })
        {
            x.Slice(place, 1).Fill(place % 2 == 0 ? 4 : -4);
            Assert.That(Gpu.Blas.Iamax(x), Is.EqualTo(place + 1));
        }
    }

    [Test]
    public void SearchesAWholeMatrixThroughACast()
    {
        float[] values = Noise<float>(64 * 48);
        values[1234] = 1.5f;
        var matrix = Gpu.Upload(values).Reshape(64, 48);
        Assert.That(Gpu.Blas.Iamax(matrix.Cast<float>(64 * 48)), Is.EqualTo(1235));
    }

    [Test]
    public void CanLeaveItsResultOnTheDevice()
    {
        var x = Gpu.Upload<float>([2, -9, 1]);
        var results = Gpu.Upload<long>([-1, -1, -1]);
        Gpu.Blas.IamaxInto(x, results);
        Gpu.Blas.IaminInto(x, results.Slice(1, 1));
        Gpu.Blas.IamaxInto(x, results.Slice(2, 1), count: 0);
        Holds(results, 2, 3, 0);
    }

    [Test]
    public void BadCountsAndTypesAreRefused()
    {
        var x = Gpu.Allocate<float>(5);
        Refused("stride 2", () => Gpu.Blas.Iamax(x, 4, 2));
        Refused("stride 0", () => Gpu.Blas.Iamax(x, 1, 0));
        Refused("count -1", () => Gpu.Blas.Iamax(x, -1, 1));
        Refused("int32", () => Gpu.Blas.Iamax(x.Cast<int>()));
    }

    private long Iamax(params float[] values) => Gpu.Blas.Iamax(Gpu.Upload(values));

    private long Iamin(params float[] values) => Gpu.Blas.Iamin(Gpu.Upload(values));

    private void CheckAgainstALoop<T>() where T : unmanaged
    {
        T[] values = Noise<T>(300010);
        double[] magnitudes = [.. Widen(values).Select(z => Math.Abs(z.Real) + Math.Abs(z.Imaginary))];
        var x = Gpu.Upload(values);
        foreach (int count in new[] { 1, 2, 7, 1000, 8193, 100003 })
        {
            foreach ((int first, int stride) in new[] { (0, 1), (1, 1), (3, 1), (2, 3) })
            {
                var view = x.Slice(first, x.Length - first);
                var places = Enumerable.Range(1, count);
                string label = $"{count} from {first} at stride {stride}";
                Assert.That(Gpu.Blas.Iamax(view, count, stride), Is.EqualTo(places.MaxBy(Magnitude)), label);
                Assert.That(Gpu.Blas.Iamin(view, count, stride), Is.EqualTo(places.MinBy(Magnitude)), label);

                double Magnitude(int place) => magnitudes[first + (place - 1) * stride];
            }
        }
    }
}
