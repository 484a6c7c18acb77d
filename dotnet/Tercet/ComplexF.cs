using System.Numerics;
using System.Runtime.InteropServices;

namespace Tercet;

/// <summary>A complex number in single precision, as <see cref="Complex"/> is in double.</summary>
/// <param name="Real">The real part.</param>
/// <param name="Imaginary">The imaginary part.</param>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct ComplexF(float Real, float Imaginary)
{
    /// <summary>A real number.</summary>
    public static implicit operator ComplexF(float real) => new(real, 0);

    /// <summary>The same number in double precision.</summary>
    public static implicit operator Complex(ComplexF value) => new(value.Real, value.Imaginary);

    /// <summary>The nearest number in single precision.</summary>
    public static explicit operator ComplexF(Complex value) => new((float)value.Real, (float)value.Imaginary);

    /// <summary>The sum.</summary>
    public static ComplexF operator +(ComplexF left, ComplexF right) =>
        new(left.Real + right.Real, left.Imaginary + right.Imaginary);

    /// <summary>The difference.</summary>
    public static ComplexF operator -(ComplexF left, ComplexF right) =>
        new(left.Real - right.Real, left.Imaginary - right.Imaginary);

    /// <summary>The product.</summary>
    public static ComplexF operator *(ComplexF left, ComplexF right) => new(
        left.Real * right.Real - left.Imaginary * right.Imaginary,
        left.Real * right.Imaginary + left.Imaginary * right.Real);

    /// <inheritdoc/>
    public override string ToString() => $"<{Real}; {Imaginary}>";
}
