package dev.tercet;

/** The width of a transform's numbers. */
public enum Precision {
    /** {@link ElementType#FLOAT32} and {@link ElementType#COMPLEX64}. */
    SINGLE,
    /** {@link ElementType#FLOAT64} and {@link ElementType#COMPLEX128}. */
    DOUBLE
}
