import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;

import dev.tercet.Blas;
import dev.tercet.Device;
import dev.tercet.DeviceFloats;
import dev.tercet.FftSpec;
import dev.tercet.Precision;

/** BLAS, and an FFT along a slow axis. */
final class BlasRows extends Rows {
    BlasRows(Device gpu, long size) {
        super(gpu, size);
    }

    @Override
    Runnable prepare(String work) {
        if (work.equals("fft_columns")) {
            var plan = own(gpu.planFft(FftSpec.complex(Precision.SINGLE, size, size).axes(0)));
            var input = view(COMPLEX64, size * size);
            var output = view(COMPLEX64, size * size);
            return () -> plan.forward(input, output);
        }
        if (!work.startsWith("blas_")) {
            return null;
        }
        Blas blas = gpu.blas();
        var x = view(FLOAT32, size);
        var y = view(FLOAT32, size);
        return switch (work.substring(5)) {
            case "asum" -> () -> blas.asum(x);
            case "nrm2" -> () -> blas.nrm2(x);
            case "dot" -> () -> blas.dot(x, y);
            case "axpy" -> () -> blas.axpy(2, x, y);
            case "copy" -> () -> blas.copy(x, y);
            case "scal" -> () -> blas.scal(2, x);
            case "swap" -> () -> blas.swap(x, y);
            case "rot" -> () -> blas.rot(x, y, 0, 1);
            default -> onMatrices(work.substring(5), blas, x, y);
        };
    }

    private Runnable onMatrices(String name, Blas blas, DeviceFloats x, DeviceFloats y) {
        long[] shape = name.equals("gemm_batch") ? new long[] {64, size, size} : new long[] {size, size};
        var a = view(FLOAT32, shape);
        var b = view(FLOAT32, shape);
        var c = view(FLOAT32, shape);
        return switch (name) {
            case "gemv" -> () -> blas.gemv(a, x, y);
            case "ger" -> () -> blas.ger(x, y, a);
            case "symv" -> () -> blas.symv(a, x, y);
            case "trmv" -> () -> blas.trmv(a, x);
            case "trsv" -> () -> blas.trsv(a, x);
            case "gemm", "gemm_batch" -> () -> blas.gemm(a, b, c);
            case "symm" -> () -> blas.symm(a, b, c);
            case "syrk" -> () -> blas.syrk(a, c);
            case "trmm" -> () -> blas.trmm(a, b);
            case "trsm" -> () -> blas.trsm(a, b);
            default -> null;
        };
    }
}
