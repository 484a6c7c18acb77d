package dev.tercet;

/** Which direction is divided by the number n of transformed elements. The last three are NumPy's. */
public enum FftNorm {
    /** Neither, so forward then inverse multiplies by n. */
    NONE,
    /** The inverse. */
    BACKWARD,
    /** Both, by the square root. */
    ORTHO,
    /** The forward transform. */
    FORWARD,
}
