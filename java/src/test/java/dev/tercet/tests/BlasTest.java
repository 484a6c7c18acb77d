package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX128;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.tests.Data.uploadAs;
import static dev.tercet.tests.Dft.near;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tercet.Blas;
import dev.tercet.Complex;
import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.Diagonal;
import dev.tercet.ElementType;
import dev.tercet.MatrixOptions;
import dev.tercet.Recording;
import dev.tercet.Side;
import dev.tercet.Transpose;
import dev.tercet.Triangle;
import dev.tercet.TypedBuffer;
import dev.tercet.VectorOptions;

final class BlasTest extends DeviceSuite {
    private static final VectorOptions ALL = VectorOptions.DEFAULT;
    private static final MatrixOptions WITH = MatrixOptions.DEFAULT;

    @OnEachDevice
    void takesAllFourTypes() {
        checkSquare(FLOAT32, new double[] {1, 2, 3, 4}, 7, 10, 15, 22);
        checkSquare(FLOAT64, new double[] {1, 2, 3, 4}, 7, 10, 15, 22);
        checkSquare(COMPLEX64, new double[] {1, 0, 2, 0, 3, 0, 4, 0}, 7, 0, 10, 0, 15, 0, 22, 0);
        checkSquare(COMPLEX128, new double[] {1, 0, 2, 0, 3, 0, 4, 0}, 7, 0, 10, 0, 15, 0, 22, 0);
    }

    @OnEachDevice
    void sumsComeToTheHost() {
        var x = floats(9, 3, 9, -4).slice(1, 3);
        assertEquals(16, blas().asum(x));
        assertEquals(5, blas().nrm2(x, ALL.xStride(2), null), 1e-6);
        assertEquals(21, blas().dot(x, floats(1, 0, 2), ALL.count(2).yStride(2), null));
        assertEquals(0, blas().asum(floats()));
    }

    @OnEachDevice
    void complexNumbersConjugateWhenAsked() {
        var x = floats(1, 2, 0, 1).cast(COMPLEX64, 2, 1);
        var y = floats(3, -1, 2, 0).cast(COMPLEX64, 2, 1);
        assertEquals(new Complex(5, 7), blas().dot(x, y));
        assertEquals(new Complex(1, -9), blas().dotc(x, y));
        var c = floats(1, 0).cast(COMPLEX64, 1, 1);
        blas().gemm(x, y, c, WITH.alpha(new Complex(0, 1)).beta(new Complex(0, 2)).transposeA(Transpose.CONJUGATE));
        blas().scal(new Complex(0, 1), c, ALL, null);
        holds(c, -3, 9);
    }

    @OnEachDevice
    void vectorsAreUpdated() {
        var x = floats(1, 2);
        var y = floats(10, 20);
        blas().axpy(2, x, y);
        blas().scal(-1, x);
        blas().swap(x, y);
        blas().rot(x, y, 0.5, 2);
        holds(x, 4, 8);
        holds(y, -24.5f, -49);
        blas().copy(x, y, ALL.count(1), null);
        holds(y, 4, -49);
    }

    @OnEachDevice
    void matricesActOnVectors() {
        var a = floats(1, 2, 3, 4, 5, 6).reshape(2, 3);
        var y = floats(1, 1);
        blas().gemv(a, floats(1, 0, -1), y, WITH.alpha(2).beta(3));
        holds(y, -1, -1);
        blas().ger(floats(1, 2), floats(1, 0, -1), a);
        holds(a, 2, 2, 2, 6, 5, 4);
        blas().symv(square(1, 2, 99, 3), floats(1, 10), y, WITH.triangle(Triangle.UPPER));
        holds(y, 21, 32);
    }

    @OnEachDevice
    void trianglesMultiplyAndSolve() {
        var a = square(2, 99, 3, 4);
        var x = floats(1, 2);
        blas().trmv(a, x);
        holds(x, 2, 11);
        blas().trsv(a, x, WITH.transposeA(Transpose.PLAIN).diagonal(Diagonal.UNIT));
        holds(x, -31, 11);
        var b = floats(1, 2).reshape(1, 2);
        blas().trmm(a, b, WITH.side(Side.RIGHT));
        holds(b, 8, 8);
        blas().trsm(a, b.reshape(2, 1), WITH.alpha(2));
        holds(b, 8, -2);
    }

    @OnEachDevice
    void symmetricMatricesUseOneTriangle() {
        var c = square(0, 99, 0, 0);
        blas().syrk(floats(1, 2, 3, 4, 5, 6).reshape(2, 3), c);
        holds(c, 14, 99, 32, 77);
        var y = gpu.allocate(FLOAT32, 2, 1);
        blas().symm(c, floats(1, -1).reshape(2, 1), y);
        holds(y, -18, -45);
    }

    @OnEachDevice
    void gemmTakesABatchFromTheShapes() {
        var a = floats(1, 2, 3, 4).reshape(2, 1, 2);
        var c = gpu.allocate(FLOAT32, 2, 1, 1);
        blas().gemm(a, a, c, WITH.transposeB(Transpose.PLAIN));
        holds(c, 5, 25);
        blas().gemm(a, floats(1, 10).reshape(2, 1), c);
        holds(c, 21, 43);
    }

    @OnEachDevice
    void outputsMayOverlapInputs() {
        var a = square(1, 2, 3, 4);
        blas().gemm(a, a, a);
        blas().swap(a, a.slice(1, 3), ALL.xStride(2).yStride(2), null);
        holds(a, 10, 7, 22, 15);
        blas().axpy(1, a.slice(0, 3), a.slice(1, 3));
        holds(a, 10, 17, 29, 37);
    }

    @OnEachDevice
    void anEmptyProductOnlyScales() {
        var c = floats(1, 2).reshape(1, 2);
        blas().gemm(gpu.allocate(FLOAT32, 1, 0), gpu.allocate(FLOAT32, 0, 2), c, WITH.beta(3));
        blas().gemm(gpu.allocate(FLOAT32, 0, 1), c, gpu.allocate(FLOAT32, 0, 2));
        holds(c, 3, 6);
    }

    @OnEachDevice
    void callsCanBeRecorded() {
        var a = square(0, 2, 2, 0);
        var x = floats(3, -4);
        var results = gpu.allocate(FLOAT32, 4);
        Recording recording = gpu.record(stream -> {
            blas().gemv(a, x, x, WITH, stream);
            blas().asumInto(x, results, ALL, stream);
            blas().nrm2Into(x, results.slice(1, 1), ALL.count(1), stream);
            blas().dotInto(x, x, results.slice(2, 1), ALL, stream);
            blas().dotcInto(x, a, results.slice(3, 1), ALL.count(2), stream);
            refused("cannot be recorded", () -> blas().asum(x, ALL, stream));
        });
        recording.replay();
        recording.replay();
        holds(results, 28, 12, 400, -32);
    }

    @OnEachDevice
    void badArgumentsAreRefusedAndChangeNothing() {
        var a = floats(1, 2, 3, 4, 5, 6).reshape(2, 3);
        var c = square(1, 2, 3, 4);
        refused("op(A) is 2 x 3", () -> blas().gemm(a, a, c));
        refused("reshape it", () -> blas().gemm(c.slice(0, 4), c, c));
        refused("batch axes", () -> blas().gemm(a.reshape(3, 2, 1), floats(1, 2).reshape(1, 2), c));
        refused("must be square", () -> blas().trsm(a, c));
        refused("from the right", () -> blas().trmm(c, a, WITH.side(Side.RIGHT)));
        refused("needs 3", () -> blas().gemv(a, c, c));
        refused("imaginary", () -> blas().gemm(c, c, c, WITH.alpha(new Complex(1, 1))));
        refused("give a count", () -> blas().axpy(1, a, c));
        refused("do not lie within", () -> blas().copy(a, c, ALL.count(5), null));
        refused("do not lie within", () -> blas().scal(2, c, ALL.count(2).xStride(Long.MAX_VALUE), null));
        refused("stride -1", () -> blas().scal(2, c, ALL.xStride(-1), null));
        refused("share an element", () -> blas().swap(c, c));
        refused("int32", () -> blas().scal(2, c.cast(INT32)));
        refused("needs one of float32", () -> blas().nrm2Into(a, c.cast(FLOAT64)));
        refused("float64", () -> blas().copy(c, gpu.allocate(FLOAT64, 4)));
        refused("option side", () -> blas().gemm(c, c, c, WITH.side(Side.RIGHT)));
        assertThrows(NullPointerException.class, () -> blas().gemm(c, null, c));
        try (Device other = Device.open("emulator")) {
            refused("another device", () -> blas().copy(other.allocate(FLOAT32, 4), c));
        }
        a.close();
        closed(() -> blas().syrk(a, c));
        holds(c, 1, 2, 3, 4);
    }

    private Blas blas() {
        return gpu.blas();
    }

    private DeviceFloats square(float... values) {
        return floats(values).reshape(2, 2);
    }

    private void checkSquare(ElementType<? extends TypedBuffer<?, ?, ?>> type, double[] values, double... square) {
        var a = uploadAs(gpu, type, values).reshape(2, 2);
        var c = gpu.allocate(type, 2, 2);
        blas().gemm(a, a, c);
        near(c.download(), square, 0);
        assertEquals(160, blas().dot(a, c).real());
    }
}
