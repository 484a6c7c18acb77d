package dev.tercet;

/** How a BLAS routine takes a matrix. */
public enum Transpose {
    /** As it is. */
    NONE,
    /** Transposed. */
    PLAIN,
    /** Transposed and conjugated. */
    CONJUGATE,
}
