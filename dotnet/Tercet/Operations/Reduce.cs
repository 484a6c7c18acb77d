using System.Numerics;

namespace Tercet;

/// <summary>How many elements become one.</summary>
public enum Reduction
{
    /// <summary>The sum, in 64 bits for integers.</summary>
    Sum,

    /// <summary>The product, in 64 bits for integers.</summary>
    Product,

    /// <summary>The smallest element, or NaN if there is one.</summary>
    Min,

    /// <summary>The largest element, or NaN if there is one.</summary>
    Max,

    /// <summary>The 0-based position of the first smallest element, or of the first NaN.</summary>
    ArgMin,

    /// <summary>The 0-based position of the first largest element, or of the first NaN.</summary>
    ArgMax,

    /// <summary>The sum divided by the count.</summary>
    Mean,
}

/// <summary>
/// Reductions, prefix sums and histograms. A method that returns a number waits for the stream. On one device, the same
/// input gives the same bits on every run.
/// </summary>
public static class Reduce
{
    /// <summary>
    /// Reduces all of <paramref name="x"/>, and waits. A double result makes floats add up as doubles.
    /// </summary>
    public static TResult As<TResult>(DeviceBuffer x, Reduction reduction, DeviceStream? stream = null)
        where TResult : unmanaged
    {
        TResult result = default;
        Native.ReduceToHost(x, HostSpan.Of(new ReadOnlySpan<TResult>(in result)), Element<TResult>.Code, reduction, stream);
        return result;
    }

    /// <summary>
    /// The same for the values of an expression, as <see cref="Elementwise.Map"/> takes it, which are never stored.
    /// </summary>
    public static TResult Map<TResult>(
        string expression, ReadOnlySpan<KernelArg> operands, Reduction reduction, DeviceStream? stream = null)
        where TResult : unmanaged
    {
        Library.Load();
        TResult result = default;
        var value = HostSpan.Of(new ReadOnlySpan<TResult>(in result));
        var message = new LaunchMessage(stackalloc long[LaunchMessage.UsualWords], default, operands);
        Native.MapReduceMessage(expression, message.Words, value, Element<TResult>.Code, reduction, stream);
        LaunchMessage.KeepAlive(operands);
        return result;
    }

    /// <summary>The sum of integers, in 64 bits.</summary>
    public static long Sum<T>(DeviceBuffer<T> x, DeviceStream? stream = null)
        where T : unmanaged, IBinaryInteger<T> => As<long>(x, Reduction.Sum, stream);

    /// <summary>The sum.</summary>
    public static ulong Sum(DeviceBuffer<ulong> x, DeviceStream? stream = null) => As<ulong>(x, Reduction.Sum, stream);

    /// <summary>The sum.</summary>
    public static float Sum(DeviceBuffer<float> x, DeviceStream? stream = null) => As<float>(x, Reduction.Sum, stream);

    /// <summary>The sum.</summary>
    public static double Sum(DeviceBuffer<double> x, DeviceStream? stream = null) =>
        As<double>(x, Reduction.Sum, stream);

    /// <summary>The sum.</summary>
    public static ComplexF Sum(DeviceBuffer<ComplexF> x, DeviceStream? stream = null) =>
        As<ComplexF>(x, Reduction.Sum, stream);

    /// <summary>The sum.</summary>
    public static Complex Sum(DeviceBuffer<Complex> x, DeviceStream? stream = null) =>
        As<Complex>(x, Reduction.Sum, stream);

    /// <summary>The product of integers, in 64 bits.</summary>
    public static long Product<T>(DeviceBuffer<T> x, DeviceStream? stream = null)
        where T : unmanaged, IBinaryInteger<T> => As<long>(x, Reduction.Product, stream);

    /// <summary>The product.</summary>
    public static ulong Product(DeviceBuffer<ulong> x, DeviceStream? stream = null) =>
        As<ulong>(x, Reduction.Product, stream);

    /// <summary>The product.</summary>
    public static float Product(DeviceBuffer<float> x, DeviceStream? stream = null) =>
        As<float>(x, Reduction.Product, stream);

    /// <summary>The product.</summary>
    public static double Product(DeviceBuffer<double> x, DeviceStream? stream = null) =>
        As<double>(x, Reduction.Product, stream);

    /// <summary>The product.</summary>
    public static ComplexF Product(DeviceBuffer<ComplexF> x, DeviceStream? stream = null) =>
        As<ComplexF>(x, Reduction.Product, stream);

    /// <summary>The product.</summary>
    public static Complex Product(DeviceBuffer<Complex> x, DeviceStream? stream = null) =>
        As<Complex>(x, Reduction.Product, stream);

    /// <summary>The mean of integers.</summary>
    public static double Mean<T>(DeviceBuffer<T> x, DeviceStream? stream = null)
        where T : unmanaged, IBinaryInteger<T> => As<double>(x, Reduction.Mean, stream);

    /// <summary>The mean.</summary>
    public static float Mean(DeviceBuffer<float> x, DeviceStream? stream = null) =>
        As<float>(x, Reduction.Mean, stream);

    /// <summary>The mean.</summary>
    public static double Mean(DeviceBuffer<double> x, DeviceStream? stream = null) =>
        As<double>(x, Reduction.Mean, stream);

    /// <summary>The mean.</summary>
    public static ComplexF Mean(DeviceBuffer<ComplexF> x, DeviceStream? stream = null) =>
        As<ComplexF>(x, Reduction.Mean, stream);

    /// <summary>The mean.</summary>
    public static Complex Mean(DeviceBuffer<Complex> x, DeviceStream? stream = null) =>
        As<Complex>(x, Reduction.Mean, stream);

    /// <summary>The smallest element, or NaN if there is one.</summary>
    public static T Min<T>(DeviceBuffer<T> x, DeviceStream? stream = null) where T : unmanaged =>
        As<T>(x, Reduction.Min, stream);

    /// <summary>The 0-based position of the first smallest element, or of the first NaN.</summary>
    public static long ArgMin(DeviceBuffer x, DeviceStream? stream = null) => As<long>(x, Reduction.ArgMin, stream);

    /// <summary>The largest element, or NaN if there is one.</summary>
    public static T Max<T>(DeviceBuffer<T> x, DeviceStream? stream = null) where T : unmanaged =>
        As<T>(x, Reduction.Max, stream);

    /// <summary>The 0-based position of the first largest element, or of the first NaN.</summary>
    public static long ArgMax(DeviceBuffer x, DeviceStream? stream = null) => As<long>(x, Reduction.ArgMax, stream);

    /// <summary>Reduces all of <paramref name="x"/> to the first element of the output, and does not wait.</summary>
    public static void Into(DeviceBuffer x, DeviceBuffer output, Reduction reduction, DeviceStream? stream = null) =>
        Native.ReduceInto(x, output, reduction, stream);

    /// <summary>
    /// Reduces along one axis, of which -1 is the last. The output is flat, or has the shape of <paramref name="x"/>
    /// with the axis left out or of length 1.
    /// </summary>
    public static void Along(
        DeviceBuffer x, DeviceBuffer output, Reduction reduction, int axis, DeviceStream? stream = null) =>
        Native.ReduceAlong(x, output, reduction, axis, stream);

    /// <summary>output[i] = x[0] + ... + x[i], added in the output's type.</summary>
    public static void InclusiveSum(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.InclusiveSum(x, output, stream);

    /// <summary>output[i] = x[0] + ... + x[i - 1], added in the output's type.</summary>
    public static void ExclusiveSum(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.ExclusiveSum(x, output, stream);

    /// <summary>
    /// Counts values in equal bins, one for each 32- or 64-bit integer of <paramref name="counts"/>. A bin includes its
    /// lower edge, and the last one <paramref name="high"/> too.
    /// </summary>
    public static void Histogram(
        DeviceBuffer x, DeviceBuffer counts, double low, double high, DeviceStream? stream = null) =>
        Native.Histogram(x, counts, low, high, stream);
}
