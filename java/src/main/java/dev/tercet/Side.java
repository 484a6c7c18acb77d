package dev.tercet;

/** Where a symmetric or triangular matrix A stands in a product. */
public enum Side {
    /** A B. */
    LEFT,
    /** B A. */
    RIGHT,
}
