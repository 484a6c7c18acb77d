namespace Tercet.Tests;

/// <summary>The FFT tests' reference: the defining sum.</summary>
internal static class Dft
{
    internal const double SingleTolerance = 5e-6;
    internal const double DoubleTolerance = 1e-13;

    /// <summary>Transforms each consecutive array of these lengths. The sign is -1 for forward and 1 for inverse.</summary>
    internal static Complex[] Direct<T>(T[] input, long[] lengths, int sign)
    {
        Complex[] data = Widen(input);
        long stride = 1;
        foreach (long n in Enumerable.Reverse(lengths))
        {
            Complex[] roots = [.. Counting<double>((int)n).Select(k => Complex.FromPolarCoordinates(1, sign * Math.Tau * k / n))];
            var next = new Complex[data.Length];
            for (long i = 0; i < data.Length; i++)
            {
                for (long j = 0, k = i / stride % n; j < n; j++)
                {
                    next[i] += data[i + (j - k) * stride] * roots[j * k % n];
                }
            }

            (data, stride) = (next, stride * n);
        }

        return data;
    }

    /// <summary>The first n/2+1 elements of each row of the forward transform.</summary>
    internal static Complex[] RealToComplex<T>(T[] input, params long[] lengths) =>
        [.. Direct(input, lengths, -1).Where((_, i) => i % lengths[^1] <= lengths[^1] / 2)];

    /// <summary>NumPy's irfftn, unnormalised: the real part of the inverse, with bins that stand for two doubled.</summary>
    internal static double[] ComplexToReal<T>(T[] input, long[] lengths)
    {
        Complex[] half = Widen(input);
        (long n, long columns) = (lengths[^1], lengths[^1] / 2 + 1);
        var full = new Complex[half.Length / columns * n];
        for (long i = 0; i < half.Length; i++)
        {
            long k = i % columns;
            full[i / columns * n + k] = half[i] * (k == 0 || 2 * k == n ? 1 : 2);
        }

        return [.. Direct(full, lengths, 1).Select(value => value.Real)];
    }

    /// <summary>Bounds the relative L2 error of <paramref name="actual"/> against <c>scale * expected</c>.</summary>
    internal static void Close<TActual, TExpected>(TActual[] actual, TExpected[] expected, double tolerance, double scale = 1)
    {
        Assert.That(actual, Has.Length.EqualTo(expected.Length));
        Complex[] wanted = [.. Widen(expected).Select(value => value * scale)];
        double difference = Widen(actual).Zip(wanted, (a, b) => Math.Pow((a - b).Magnitude, 2)).Sum();
        Assert.That(Math.Sqrt(difference / wanted.Sum(value => Math.Pow(value.Magnitude, 2))), Is.InRange(0, tolerance));
    }
}
