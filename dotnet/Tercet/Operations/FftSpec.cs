using System.Diagnostics.CodeAnalysis;

namespace Tercet;

/// <summary>The width of a transform's numbers.</summary>
[SuppressMessage("Naming", "CA1720", Justification = "These are the names of the precisions.")]
public enum Precision
{
    /// <summary><see cref="float"/> and <see cref="ComplexF"/>.</summary>
    Single,

    /// <summary><see cref="double"/> and <see cref="System.Numerics.Complex"/>.</summary>
    Double,
}

/// <summary>What an inverse real transform may do with its input.</summary>
public enum FftInput
{
    /// <summary>It survives, and any input gives what NumPy's <c>irfftn</c> gives, times n.</summary>
    Keep,

    /// <summary>It is Hermitian and may be overwritten, which saves a pass over it.</summary>
    GiveUp,
}

/// <summary>Which direction is divided by the number n of transformed elements. The last three are NumPy's.</summary>
public enum FftNorm
{
    /// <summary>Neither, so forward then inverse multiplies by n.</summary>
    None,

    /// <summary>The inverse.</summary>
    Backward,

    /// <summary>Both, by the square root.</summary>
    Ortho,

    /// <summary>The forward transform.</summary>
    Forward,
}

internal enum FftDirection
{
    Forward,
    Inverse,
}

/// <summary>A transform of a row-major array: by default along all its axes, and unnormalised.</summary>
public sealed class FftSpec
{
    private readonly long[] _lengths;
    private readonly Func<FftSpecRef> _toNative;

    private FftSpec(Precision precision, bool isReal, long[] lengths, long batchCount, Func<FftSpecRef> toNative) =>
        (Precision, IsReal, _lengths, BatchCount, _toNative) = (precision, isReal, lengths, batchCount, toNative);

    /// <summary>The width of its numbers.</summary>
    public Precision Precision { get; }

    /// <summary>Whether the signal is real.</summary>
    public bool IsReal { get; }

    /// <summary>The lengths of the axes, slowest first.</summary>
    public ReadOnlySpan<long> Lengths => _lengths;

    /// <summary>The number of arrays.</summary>
    public long BatchCount { get; }

    /// <summary>Real to complex and back. The spectrum has n/2+1 elements on its last transformed axis.</summary>
    public static FftSpec Real(Precision precision, params long[] lengths) => Of(precision, true, [.. NotNull(lengths)]);

    /// <summary>Complex to complex.</summary>
    public static FftSpec Complex(Precision precision, params long[] lengths) =>
        Of(precision, false, [.. NotNull(lengths)]);

    /// <summary>The smallest length from this one on with no prime factor above 7. Every device is fast at those.</summary>
    public static long NextFastLength(long length)
    {
        Library.Load();
        return Native.NextFastLength(length);
    }

    /// <summary><paramref name="count"/> such arrays, one after the other in memory.</summary>
    public FftSpec Batch(long count) => new(Precision, IsReal, _lengths, count, () => ToNative().Batch(count));

    /// <summary>Along these axes only: -1 is the last, and a real transform halves the one that is listed last.</summary>
    public FftSpec Axes(params long[] axes) => With(axes, (spec, kept) => spec.Axes(kept));

    /// <summary>With this normalisation.</summary>
    public FftSpec Norm(FftNorm norm)
    {
        Defined(norm);
        return With([], (spec, _) => spec.Norm(norm));
    }

    /// <summary>Pads a real signal's halved axis to 2(n/2+1) elements, so that both sides fill the same bytes.</summary>
    public FftSpec InPlace() => With([], (spec, _) => spec.InPlace());

    /// <summary>With a stride for each axis of the signal, and a distance between the batch's arrays, in elements.</summary>
    public FftSpec SignalLayout(long[] strides, long distance = 0) =>
        With(strides, (spec, kept) => spec.SignalLayout(kept, distance));

    /// <summary>As <see cref="SignalLayout"/>, for the spectrum.</summary>
    public FftSpec SpectrumLayout(long[] strides, long distance = 0) =>
        With(strides, (spec, kept) => spec.SpectrumLayout(kept, distance));

    internal FftSpecRef ToNative() => _toNative();

    private static FftSpec Of(Precision precision, bool isReal, long[] lengths) => new(
        Defined(precision), isReal, lengths, 1,
        () => isReal ? FftSpecRef.Real(precision, lengths) : FftSpecRef.Complex(precision, lengths));

    private FftSpec With(long[] numbers, Func<FftSpecRef, long[], FftSpecRef> change)
    {
        long[] kept = [.. NotNull(numbers)];
        return new(Precision, IsReal, _lengths, BatchCount, () => change(ToNative(), kept));
    }
}
