package dev.tercet;

/** The half that is used of a symmetric or triangular matrix. */
public enum Triangle {
    /** The diagonal and what is below it. */
    LOWER,
    /** The diagonal and what is above it. */
    UPPER,
}
