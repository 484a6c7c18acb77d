package dev.tercet;

/** What an inverse real transform may do with its input. */
public enum FftInput {
    /** It survives, and any input gives what NumPy's {@code irfftn} gives, times n. */
    KEEP,
    /** It is Hermitian and may be overwritten, which saves a pass over it. */
    GIVE_UP
}
