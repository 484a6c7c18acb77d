package dev.tercet;

/** How an .npz file stores its arrays. */
public enum Compression {
    /** As NumPy's {@code savez} does. */
    NONE,
    /** As NumPy's {@code savez_compressed} does. */
    DEFLATE
}
