using System.Numerics;

namespace Tercet;

/// <summary>A summary of the errors of all elements.</summary>
/// <param name="Min">The smallest.</param>
/// <param name="Max">The largest.</param>
/// <param name="Mean">The mean.</param>
/// <param name="StandardDeviation">The root of the mean squared distance from the mean.</param>
public readonly record struct ErrorStatistics(double Min, double Max, double Mean, double StandardDeviation);

/// <summary>
/// Operations on corresponding elements of buffers. Their numeric types may differ: the result is converted to the
/// output's. The inputs have one shape, and a flat output may be longer. An output may be, or overlap, an input.
/// </summary>
public static class Elementwise
{
    /// <summary>
    /// Computes an expression such as <c>a * x + y</c> for every element, in one kernel. Each operand is a buffer or a
    /// number. Those that <see cref="KernelArg.Named"/> does not name take the expression's names in order of
    /// appearance.
    /// </summary>
    public static void Map(
        string expression, ReadOnlySpan<KernelArg> operands, DeviceBuffer output, DeviceStream? stream = null)
    {
        var message = new LaunchMessage(stackalloc long[LaunchMessage.UsualWords], default, operands);
        Native.MapMessage(expression, message.Words, output, stream);
        LaunchMessage.KeepAlive(operands);
    }

    /// <summary>output = x + y.</summary>
    public static void Add(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Add(x, y, output, stream);

    /// <summary>output = x - y.</summary>
    public static void Subtract(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Subtract(x, y, output, stream);

    /// <summary>output = x y.</summary>
    public static void Multiply(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Multiply(x, y, output, stream);

    /// <summary>output = x / y, which for an integer output is integer division.</summary>
    public static void Divide(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Divide(x, y, output, stream);

    /// <summary>output = a x.</summary>
    public static void Scale(Complex a, DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.ScaleBy(a.Real, a.Imaginary, x, output, stream);

    /// <summary>output = a x + b y.</summary>
    public static void MultiplyAdd(
        Complex a, DeviceBuffer x, Complex b, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.MultiplyAddBy(a.Real, a.Imaginary, x, b.Real, b.Imaginary, y, output, stream);

    /// <summary>y = a x + b y within a region, whose source is x and whose destination is y.</summary>
    public static void MultiplyAddRegion(
        Complex a, DeviceBuffer x, Complex b, DeviceBuffer y, Region region, DeviceStream? stream = null) =>
        Native.MultiplyAddRegionBy(a.Real, a.Imaginary, x, b.Real, b.Imaginary, y, NotNull(region).Ref, stream);

    /// <summary>output = |x|.</summary>
    public static void Absolute(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Absolute(x, output, stream);

    /// <summary>The real parts.</summary>
    public static void RealPart(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.RealPart(x, output, stream);

    /// <summary>The imaginary parts.</summary>
    public static void ImaginaryPart(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.ImaginaryPart(x, output, stream);

    /// <summary>
    /// Converts to the output's type. Integers wrap. A floating-point number becomes the nearest integer toward zero
    /// that fits, and NaN becomes 0.
    /// </summary>
    public static void Convert(DeviceBuffer x, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Convert(x, output, stream);

    /// <summary>
    /// Products of 2x2 matrices, each of four complex numbers. An input with one real or complex number for each matrix
    /// of the output holds multiples of the identity.
    /// </summary>
    public static void Multiply2x2(DeviceBuffer x, DeviceBuffer y, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.Multiply2x2(x, y, output, stream);

    /// <summary>Sets every 2x2 matrix to a multiple of the identity.</summary>
    public static void FillDiagonal2x2(Complex value, DeviceBuffer output, DeviceStream? stream = null) =>
        Native.FillDiagonalWith(value.Real, value.Imaginary, output, stream);

    /// <summary>
    /// Whether two buffers of one type have the same shape and values. NaN equals nothing. Waits for the stream.
    /// </summary>
    public static bool AllEqual(DeviceBuffer x, DeviceBuffer y, DeviceStream? stream = null) =>
        Native.AllEqual(x, y, stream);

    /// <summary>
    /// Statistics of |approximate - exact| / |exact|, or of the difference alone where the exact value is zero. Waits
    /// for the stream.
    /// </summary>
    public static ErrorStatistics RelativeError(DeviceBuffer approximate, DeviceBuffer exact, DeviceStream? stream = null)
    {
        ErrorStatisticsRef error = Native.RelativeError(approximate, exact, stream);
        return new(error.Min, error.Max, error.Mean, error.StandardDeviation);
    }
}
