using Tercet;

/// <summary>BLAS, and an FFT along a slow axis.</summary>
internal static class BlasRows
{
    internal static Action? Prepare(string work, Device gpu, long n)
    {
        if (work == "fft_columns")
        {
            var plan = gpu.PlanFft(FftSpec.Complex(Precision.Single, n, n).Axes(0));
            var (input, output) = (gpu.View<ComplexF>(n * n), gpu.View<ComplexF>(n * n));
            return () => plan.Forward(input, output);
        }

        if (!work.StartsWith("blas_", StringComparison.Ordinal))
        {
            return null;
        }

        var (blas, x, y) = (gpu.Blas, gpu.View<float>(n), gpu.View<float>(n));
        return work[5..] switch
        {
            "asum" => () => blas.Asum(x),
            "nrm2" => () => blas.Nrm2(x),
            "dot" => () => blas.Dot(x, y),
            "axpy" => () => blas.Axpy(2, x, y),
            "copy" => () => blas.Copy(x, y),
            "scal" => () => blas.Scal(2, x),
            "swap" => () => blas.Swap(x, y),
            "rot" => () => blas.Rot(x, y, 0, 1),
            string name => OnMatrices(name, gpu, x, y),
        };
    }

    private static Action? OnMatrices(string name, Device gpu, DeviceBuffer<float> x, DeviceBuffer<float> y)
    {
        long[] shape = name == "gemm_batch" ? [64, x.Length, x.Length] : [x.Length, x.Length];
        var (blas, a, b, c) = (gpu.Blas, gpu.View<float>(shape), gpu.View<float>(shape), gpu.View<float>(shape));
        return name switch
        {
            "gemv" => () => blas.Gemv(a, x, y),
            "ger" => () => blas.Ger(x, y, a),
            "symv" => () => blas.Symv(a, x, y),
            "trmv" => () => blas.Trmv(a, x),
            "trsv" => () => blas.Trsv(a, x),
            "gemm" or "gemm_batch" => () => blas.Gemm(a, b, c),
            "symm" => () => blas.Symm(a, b, c),
            "syrk" => () => blas.Syrk(a, c),
            "trmm" => () => blas.Trmm(a, b),
            "trsm" => () => blas.Trsm(a, b),
            _ => null,
        };
    }
}
