package dev.tercet;

/** How much to keep along an axis on which the signal has n elements and the kernel k. */
public enum ConvolutionMode {
    /** All n + k - 1. */
    FULL,
    /** The n in the middle. */
    SAME,
    /** The n - k + 1 for which the kernel lies within the signal. */
    VALID,
}
