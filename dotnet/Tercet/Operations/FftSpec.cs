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

internal enum FftDirection
{
    Forward,
    Inverse,
}

/// <summary>A transform of 1 to 3 axes. It is unnormalised: forward then inverse multiplies by n.</summary>
public sealed class FftSpec
{
    private readonly long[] _lengths;

    private FftSpec(Precision precision, bool isReal, long[] lengths, long batchCount)
    {
        if (!Enum.IsDefined(precision))
        {
            throw new ArgumentOutOfRangeException(nameof(precision), precision, "Give Single or Double.");
        }

        (Precision, IsReal, _lengths, BatchCount) = (precision, isReal, [.. NotNull(lengths)], batchCount);
    }

    /// <summary>The width of its numbers.</summary>
    public Precision Precision { get; }

    /// <summary>Whether the signal is real.</summary>
    public bool IsReal { get; }

    /// <summary>The lengths of the axes, slowest first.</summary>
    public ReadOnlySpan<long> Lengths => _lengths;

    /// <summary>The number of transforms.</summary>
    public long BatchCount { get; }

    /// <summary>Real to complex and back. The spectrum has n/2+1 elements on its last axis.</summary>
    public static FftSpec Real(Precision precision, params long[] lengths) => new(precision, true, lengths, 1);

    /// <summary>Complex to complex.</summary>
    public static FftSpec Complex(Precision precision, params long[] lengths) => new(precision, false, lengths, 1);

    /// <summary><paramref name="count"/> transforms, one after the other in memory.</summary>
    public FftSpec Batch(long count) => new(Precision, IsReal, _lengths, count);

    internal FftSpecRef ToNative() =>
        (IsReal ? FftSpecRef.Real(Precision, _lengths) : FftSpecRef.Complex(Precision, _lengths)).Batch(BatchCount);
}
