package dev.tercet;

/** Which elements of its buffers a BLAS vector routine takes. */
public final class VectorOptions {
    /** All of them. */
    public static final VectorOptions DEFAULT = new VectorOptions(new long[] {0, 0, 1, 1});

    // What tercet::glue::unpack_vector_options reads.
    final long[] words;

    private VectorOptions(long[] words) {
        this.words = words;
    }

    /** This many. Otherwise it is as many as there are, which must be as many in x as in y. */
    public VectorOptions count(long count) {
        return with(0, 1, count);
    }

    /** Elements of x that lie this far apart. */
    public VectorOptions xStride(long stride) {
        return with(2, stride);
    }

    /** Elements of y that lie this far apart. */
    public VectorOptions yStride(long stride) {
        return with(3, stride);
    }

    private VectorOptions with(int place, long... values) {
        long[] changed = words.clone();
        System.arraycopy(values, 0, changed, place, values.length);
        return new VectorOptions(changed);
    }
}
