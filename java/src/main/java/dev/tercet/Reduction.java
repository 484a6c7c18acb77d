package dev.tercet;

/** How many elements become one. */
public enum Reduction {
    /** The sum, in 64 bits for integers. */
    SUM,
    /** The product, in 64 bits for integers. */
    PRODUCT,
    /** The smallest element, or NaN if there is one. */
    MIN,
    /** The largest element, or NaN if there is one. */
    MAX,
    /** The 0-based position of the first smallest element, or of the first NaN. */
    ARGMIN,
    /** The 0-based position of the first largest element, or of the first NaN. */
    ARGMAX,
    /** The sum divided by the count. */
    MEAN,
}
