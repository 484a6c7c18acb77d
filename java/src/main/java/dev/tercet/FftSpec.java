package dev.tercet;

import java.util.Objects;

/** A transform of 1 to 3 axes. It is unnormalised: forward then inverse multiplies by n. */
public final class FftSpec {
    private final Precision precision;
    private final boolean isReal;
    private final long[] lengths;
    private final long batchCount;

    private FftSpec(Precision precision, boolean isReal, long[] lengths, long batchCount) {
        this.precision = Objects.requireNonNull(precision, "precision");
        this.isReal = isReal;
        this.lengths = lengths.clone();
        this.batchCount = batchCount;
    }

    /** Real to complex and back. The spectrum has n/2+1 elements on its last axis. */
    public static FftSpec real(Precision precision, long... lengths) {
        return new FftSpec(precision, true, lengths, 1);
    }

    /** Complex to complex. */
    public static FftSpec complex(Precision precision, long... lengths) {
        return new FftSpec(precision, false, lengths, 1);
    }

    /** {@code count} transforms, one after the other in memory. */
    public FftSpec batch(long count) {
        return new FftSpec(precision, isReal, lengths, count);
    }

    /** The width of its numbers. */
    public Precision precision() {
        return precision;
    }

    /** Whether the signal is real. */
    public boolean isReal() {
        return isReal;
    }

    /** The lengths of the axes, slowest first. */
    public long[] lengths() {
        return lengths.clone();
    }

    /** The number of transforms. */
    public long batchCount() {
        return batchCount;
    }

    FftSpecRef toNative() {
        return (isReal ? FftSpecRef.real(precision, lengths) : FftSpecRef.complex(precision, lengths)).batch(batchCount);
    }
}
