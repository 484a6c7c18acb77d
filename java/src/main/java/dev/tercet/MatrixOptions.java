package dev.tercet;

/** The options of a BLAS matrix routine, which refuses one that it has no use for. */
public final class MatrixOptions {
    /** Alpha is 1, beta is 0, and each of the others has its first value. */
    public static final MatrixOptions DEFAULT = new MatrixOptions(new long[9]).alpha(1);

    // What tercet::glue::unpack_matrix_options reads.
    final long[] words;

    private MatrixOptions(long[] words) {
        this.words = words;
    }

    /** The factor of the product. */
    public MatrixOptions alpha(double alpha) {
        return alpha(new Complex(alpha, 0));
    }

    /** The same, for complex buffers. */
    public MatrixOptions alpha(Complex alpha) {
        return with(0, alpha.words());
    }

    /** The factor of what the output held. With 0 that is ignored, even NaN. */
    public MatrixOptions beta(double beta) {
        return beta(new Complex(beta, 0));
    }

    /** The same, for complex buffers. */
    public MatrixOptions beta(Complex beta) {
        return with(2, beta.words());
    }

    /** What op(A) is. */
    public MatrixOptions transposeA(Transpose transpose) {
        return with(4, transpose.ordinal());
    }

    /** What op(B) is. */
    public MatrixOptions transposeB(Transpose transpose) {
        return with(5, transpose.ordinal());
    }

    /** The half that is used of a symmetric or triangular matrix. */
    public MatrixOptions triangle(Triangle triangle) {
        return with(6, triangle.ordinal());
    }

    /** Where A stands in the product. */
    public MatrixOptions side(Side side) {
        return with(7, side.ordinal());
    }

    /** Whether the diagonal of A counts as ones. */
    public MatrixOptions diagonal(Diagonal diagonal) {
        return with(8, diagonal.ordinal());
    }

    private MatrixOptions with(int place, long... values) {
        long[] changed = words.clone();
        System.arraycopy(values, 0, changed, place, values.length);
        return new MatrixOptions(changed);
    }
}
