package dev.tercet;

/** What lies beyond the ends of the row {@code 1 2 3}. */
public enum PadMode {
    /** {@code 0 0 | 1 2 3 | 0 0}, or the values given. */
    CONSTANT,
    /** {@code 1 1 | 1 2 3 | 3 3}. */
    EDGE,
    /** {@code 3 2 | 1 2 3 | 2 1}. */
    REFLECT,
    /** {@code 2 1 | 1 2 3 | 3 2}. */
    SYMMETRIC,
    /** {@code 2 3 | 1 2 3 | 1 2}. */
    WRAP
}
