package dev.tercet;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A transform of a row-major array: by default along all its axes, and unnormalised. */
public final class FftSpec {
    private final Precision precision;
    private final boolean isReal;
    private final long[] lengths;
    private final long batchCount;
    private final Supplier<FftSpecRef> toNative;

    private FftSpec(
            Precision precision, boolean isReal, long[] lengths, long batchCount, Supplier<FftSpecRef> toNative) {
        this.precision = Objects.requireNonNull(precision, "precision");
        this.isReal = isReal;
        this.lengths = lengths;
        this.batchCount = batchCount;
        this.toNative = toNative;
    }

    /** Real to complex and back. The spectrum has n/2+1 elements on its last transformed axis. */
    public static FftSpec real(Precision precision, long... lengths) {
        long[] kept = lengths.clone();
        return new FftSpec(precision, true, kept, 1, () -> FftSpecRef.real(precision, kept));
    }

    /** Complex to complex. */
    public static FftSpec complex(Precision precision, long... lengths) {
        long[] kept = lengths.clone();
        return new FftSpec(precision, false, kept, 1, () -> FftSpecRef.complex(precision, kept));
    }

    /** The smallest length from this one on with no prime factor above 7. Every device is fast at those. */
    public static long nextFastLength(long length) {
        Library.load();
        return Native.nextFastLength(length);
    }

    /** {@code count} such arrays, one after the other in memory. */
    public FftSpec batch(long count) {
        return new FftSpec(precision, isReal, lengths, count, () -> toNative().batch(count));
    }

    /** Along these axes only: -1 is the last, and a real transform halves the one that is listed last. */
    public FftSpec axes(long... axes) {
        long[] kept = axes.clone();
        return with(spec -> spec.axes(kept));
    }

    /** With this normalisation. */
    public FftSpec norm(FftNorm norm) {
        Objects.requireNonNull(norm, "norm");
        return with(spec -> spec.norm(norm));
    }

    /** Pads a real signal's halved axis to 2(n/2+1) elements, so that both sides fill the same bytes. */
    public FftSpec inPlace() {
        return with(FftSpecRef::inPlace);
    }

    /** With a stride for each axis of the signal, and a distance between the batch's arrays, in elements. */
    public FftSpec signalLayout(long[] strides, long distance) {
        long[] kept = strides.clone();
        return with(spec -> spec.signalLayout(kept, distance));
    }

    /** As {@link #signalLayout}, for the spectrum. */
    public FftSpec spectrumLayout(long[] strides, long distance) {
        long[] kept = strides.clone();
        return with(spec -> spec.spectrumLayout(kept, distance));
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

    /** The number of arrays. */
    public long batchCount() {
        return batchCount;
    }

    FftSpecRef toNative() {
        return toNative.get();
    }

    private FftSpec with(UnaryOperator<FftSpecRef> change) {
        return new FftSpec(precision, isReal, lengths, batchCount, () -> change.apply(toNative()));
    }
}
