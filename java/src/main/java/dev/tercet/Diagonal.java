package dev.tercet;

/** The diagonal of a triangular matrix. */
public enum Diagonal {
    /** As it is in the buffer. */
    STORED,
    /** All ones, whatever the buffer holds. */
    UNIT,
}
