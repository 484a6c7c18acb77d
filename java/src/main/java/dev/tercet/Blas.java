package dev.tercet;

/**
 * BLAS on float, double and both complex types. Matrices are row-major, and their sizes are the buffers' shapes; op(A)
 * is A as the options ask. Calls that return a number wait for the stream; their {@code Into} forms do not, so they
 * can be recorded. A null stream is the default one.
 */
public final class Blas {
    private final BlasRef ref;

    Blas(BlasRef ref) {
        this.ref = ref;
    }

    /**
     * The 1-based position of the first element of largest magnitude (|re| + |im| if complex), or of the first NaN; 0
     * for an empty vector. Waits for the default stream.
     */
    public long iamax(DeviceBuffer x) {
        return ref.iamax(x, null);
    }

    /** The same on a stream. */
    public long iamax(DeviceBuffer x, DeviceStream stream) {
        return ref.iamax(x, stream);
    }

    /** The same among {@code count} elements that lie {@code stride} apart. */
    public long iamax(DeviceBuffer x, long count, long stride) {
        return ref.iamax(x, count, stride, null);
    }

    /** The same on a stream. */
    public long iamax(DeviceBuffer x, long count, long stride, DeviceStream stream) {
        return ref.iamax(x, count, stride, stream);
    }

    /** As {@link #iamax(DeviceBuffer)}, for the smallest magnitude. */
    public long iamin(DeviceBuffer x) {
        return ref.iamin(x, null);
    }

    /** The same on a stream. */
    public long iamin(DeviceBuffer x, DeviceStream stream) {
        return ref.iamin(x, stream);
    }

    /** The same among {@code count} elements that lie {@code stride} apart. */
    public long iamin(DeviceBuffer x, long count, long stride) {
        return ref.iamin(x, count, stride, null);
    }

    /** The same on a stream. */
    public long iamin(DeviceBuffer x, long count, long stride, DeviceStream stream) {
        return ref.iamin(x, count, stride, stream);
    }

    /** Leaves the position of IAMAX in the first element of {@code result}. */
    public void iamaxInto(DeviceBuffer x, DeviceLongs result) {
        iamaxInto(x, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void iamaxInto(DeviceBuffer x, DeviceLongs result, VectorOptions options, DeviceStream stream) {
        ref.iamaxInto(x, result, options.words, stream);
    }

    /** Leaves the position of IAMIN in the first element of {@code result}. */
    public void iaminInto(DeviceBuffer x, DeviceLongs result) {
        iaminInto(x, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void iaminInto(DeviceBuffer x, DeviceLongs result, VectorOptions options, DeviceStream stream) {
        ref.iaminInto(x, result, options.words, stream);
    }

    /** The sum of |re| + |im|. */
    public double asum(DeviceBuffer x) {
        return asum(x, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public double asum(DeviceBuffer x, VectorOptions options, DeviceStream stream) {
        return ref.asum(x, options.words, stream);
    }

    /** Leaves that in the first element of {@code result}, which is real and of x's precision. */
    public void asumInto(DeviceBuffer x, DeviceBuffer result) {
        asumInto(x, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void asumInto(DeviceBuffer x, DeviceBuffer result, VectorOptions options, DeviceStream stream) {
        ref.asumInto(x, result, options.words, stream);
    }

    /** The Euclidean norm, with no overflow or underflow on the way. */
    public double nrm2(DeviceBuffer x) {
        return nrm2(x, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public double nrm2(DeviceBuffer x, VectorOptions options, DeviceStream stream) {
        return ref.nrm2(x, options.words, stream);
    }

    /** Leaves that in the first element of {@code result}, which is real and of x's precision. */
    public void nrm2Into(DeviceBuffer x, DeviceBuffer result) {
        nrm2Into(x, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void nrm2Into(DeviceBuffer x, DeviceBuffer result, VectorOptions options, DeviceStream stream) {
        ref.nrm2Into(x, result, options.words, stream);
    }

    /** The sum of x y. */
    public float dot(DeviceFloats x, DeviceFloats y) {
        return dot(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public float dot(DeviceFloats x, DeviceFloats y, VectorOptions options, DeviceStream stream) {
        return (float) Complex.ofWords(ref.dot(x, y, options.words, stream)).real();
    }

    /** The sum of x y. */
    public double dot(DeviceDoubles x, DeviceDoubles y) {
        return dot(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public double dot(DeviceDoubles x, DeviceDoubles y, VectorOptions options, DeviceStream stream) {
        return Complex.ofWords(ref.dot(x, y, options.words, stream)).real();
    }

    /** The sum of x y, for any of the four types. */
    public Complex dot(DeviceBuffer x, DeviceBuffer y) {
        return dot(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public Complex dot(DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        return Complex.ofWords(ref.dot(x, y, options.words, stream));
    }

    /** Leaves that in the first element of {@code result}. */
    public void dotInto(DeviceBuffer x, DeviceBuffer y, DeviceBuffer result) {
        dotInto(x, y, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void dotInto(
            DeviceBuffer x, DeviceBuffer y, DeviceBuffer result, VectorOptions options, DeviceStream stream) {
        ref.dotInto(x, y, result, options.words, stream);
    }

    /** The sum of conj(x) y. */
    public Complex dotc(DeviceBuffer x, DeviceBuffer y) {
        return dotc(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public Complex dotc(DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        return Complex.ofWords(ref.dotc(x, y, options.words, stream));
    }

    /** Leaves that in the first element of {@code result}. */
    public void dotcInto(DeviceBuffer x, DeviceBuffer y, DeviceBuffer result) {
        dotcInto(x, y, result, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void dotcInto(
            DeviceBuffer x, DeviceBuffer y, DeviceBuffer result, VectorOptions options, DeviceStream stream) {
        ref.dotcInto(x, y, result, options.words, stream);
    }

    /** y = alpha x + y. */
    public void axpy(double alpha, DeviceBuffer x, DeviceBuffer y) {
        axpy(alpha, x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void axpy(double alpha, DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        ref.axpy(new Complex(alpha, 0).words(), x, y, options.words, stream);
    }

    /** The same with a complex factor. */
    public void axpy(Complex alpha, DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        ref.axpy(alpha.words(), x, y, options.words, stream);
    }

    /** x = alpha x. */
    public void scal(double alpha, DeviceBuffer x) {
        scal(alpha, x, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void scal(double alpha, DeviceBuffer x, VectorOptions options, DeviceStream stream) {
        ref.scal(new Complex(alpha, 0).words(), x, options.words, stream);
    }

    /** The same with a complex factor. */
    public void scal(Complex alpha, DeviceBuffer x, VectorOptions options, DeviceStream stream) {
        ref.scal(alpha.words(), x, options.words, stream);
    }

    /** (x, y) = (c x + s y, c y - conj(s) x). The two share no element. */
    public void rot(DeviceBuffer x, DeviceBuffer y, double c, double s) {
        rot(x, y, c, s, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void rot(DeviceBuffer x, DeviceBuffer y, double c, double s, VectorOptions options, DeviceStream stream) {
        ref.rot(x, y, c, new Complex(s, 0).words(), options.words, stream);
    }

    /** The same with a complex factor. */
    public void rot(DeviceBuffer x, DeviceBuffer y, double c, Complex s, VectorOptions options, DeviceStream stream) {
        ref.rot(x, y, c, s.words(), options.words, stream);
    }

    /** y = x. */
    public void copy(DeviceBuffer x, DeviceBuffer y) {
        copy(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void copy(DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        ref.copy(x, y, options.words, stream);
    }

    /** Exchanges x and y, which share no element. */
    public void swap(DeviceBuffer x, DeviceBuffer y) {
        swap(x, y, VectorOptions.DEFAULT, null);
    }

    /** The same with options, on a stream. */
    public void swap(DeviceBuffer x, DeviceBuffer y, VectorOptions options, DeviceStream stream) {
        ref.swap(x, y, options.words, stream);
    }

    /** y = alpha op(A) x + beta y. */
    public void gemv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y) {
        gemv(a, x, y, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void gemv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y, MatrixOptions options) {
        gemv(a, x, y, options, null);
    }

    /** The same with options, on a stream. */
    public void gemv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y, MatrixOptions options, DeviceStream stream) {
        ref.gemv(a, x, y, options.words, stream);
    }

    /** A = alpha x y^T + A. */
    public void ger(DeviceBuffer x, DeviceBuffer y, DeviceBuffer a) {
        ger(x, y, a, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void ger(DeviceBuffer x, DeviceBuffer y, DeviceBuffer a, MatrixOptions options) {
        ger(x, y, a, options, null);
    }

    /** The same with options, on a stream. */
    public void ger(DeviceBuffer x, DeviceBuffer y, DeviceBuffer a, MatrixOptions options, DeviceStream stream) {
        ref.ger(x, y, a, options.words, stream);
    }

    /** y = alpha A x + beta y, for a symmetric A. */
    public void symv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y) {
        symv(a, x, y, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void symv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y, MatrixOptions options) {
        symv(a, x, y, options, null);
    }

    /** The same with options, on a stream. */
    public void symv(DeviceBuffer a, DeviceBuffer x, DeviceBuffer y, MatrixOptions options, DeviceStream stream) {
        ref.symv(a, x, y, options.words, stream);
    }

    /** x = op(A) x, for a triangular A. */
    public void trmv(DeviceBuffer a, DeviceBuffer x) {
        trmv(a, x, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void trmv(DeviceBuffer a, DeviceBuffer x, MatrixOptions options) {
        trmv(a, x, options, null);
    }

    /** The same with options, on a stream. */
    public void trmv(DeviceBuffer a, DeviceBuffer x, MatrixOptions options, DeviceStream stream) {
        ref.trmv(a, x, options.words, stream);
    }

    /** x = op(A)^-1 x, for a triangular A. */
    public void trsv(DeviceBuffer a, DeviceBuffer x) {
        trsv(a, x, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void trsv(DeviceBuffer a, DeviceBuffer x, MatrixOptions options) {
        trsv(a, x, options, null);
    }

    /** The same with options, on a stream. */
    public void trsv(DeviceBuffer a, DeviceBuffer x, MatrixOptions options, DeviceStream stream) {
        ref.trsv(a, x, options.words, stream);
    }

    /** C = alpha op(A) op(B) + beta C. Axes before the last two are a batch, which A or B may lack. */
    public void gemm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c) {
        gemm(a, b, c, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void gemm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c, MatrixOptions options) {
        gemm(a, b, c, options, null);
    }

    /** The same with options, on a stream. */
    public void gemm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c, MatrixOptions options, DeviceStream stream) {
        ref.gemm(a, b, c, options.words, stream);
    }

    /** C = alpha A B + beta C, or B A on the right, for a symmetric A. */
    public void symm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c) {
        symm(a, b, c, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void symm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c, MatrixOptions options) {
        symm(a, b, c, options, null);
    }

    /** The same with options, on a stream. */
    public void symm(DeviceBuffer a, DeviceBuffer b, DeviceBuffer c, MatrixOptions options, DeviceStream stream) {
        ref.symm(a, b, c, options.words, stream);
    }

    /** One triangle of C = alpha op(A) op(A)^T + beta C. */
    public void syrk(DeviceBuffer a, DeviceBuffer c) {
        syrk(a, c, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void syrk(DeviceBuffer a, DeviceBuffer c, MatrixOptions options) {
        syrk(a, c, options, null);
    }

    /** The same with options, on a stream. */
    public void syrk(DeviceBuffer a, DeviceBuffer c, MatrixOptions options, DeviceStream stream) {
        ref.syrk(a, c, options.words, stream);
    }

    /** B = alpha op(A) B, or B op(A) on the right, for a triangular A. */
    public void trmm(DeviceBuffer a, DeviceBuffer b) {
        trmm(a, b, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void trmm(DeviceBuffer a, DeviceBuffer b, MatrixOptions options) {
        trmm(a, b, options, null);
    }

    /** The same with options, on a stream. */
    public void trmm(DeviceBuffer a, DeviceBuffer b, MatrixOptions options, DeviceStream stream) {
        ref.trmm(a, b, options.words, stream);
    }

    /** B = alpha op(A)^-1 B, or B op(A)^-1 on the right, for a triangular A. */
    public void trsm(DeviceBuffer a, DeviceBuffer b) {
        trsm(a, b, MatrixOptions.DEFAULT, null);
    }

    /** The same with options. */
    public void trsm(DeviceBuffer a, DeviceBuffer b, MatrixOptions options) {
        trsm(a, b, options, null);
    }

    /** The same with options, on a stream. */
    public void trsm(DeviceBuffer a, DeviceBuffer b, MatrixOptions options, DeviceStream stream) {
        ref.trsm(a, b, options.words, stream);
    }
}
