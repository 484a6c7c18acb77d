using ILGPU.Util;

/// <summary>A low-pass filter on a batch of real signals.</summary>
internal sealed class FftFilter : IJob
{
    private const int Length = 4096;
    private const int Bins = Length / 2 + 1;
    private const int Cutoff = 512;
    private const int Signals = 16384;
    private const int SignalsPerChunk = 512;
    private readonly float[] _signals = Data.Noise(Signals * Length);

    public string Name => "FFT filter, 256 MiB";

    public Run With(TercetSide side)
    {
        int batch = side.IsPinned ? Signals : SignalsPerChunk;
        var plan = side.Own(side.Gpu.PlanFft(FftSpec.Real(Precision.Single, Length).Batch(batch)));
        var filtered = new float[_signals.Length];
        if (!side.IsPinned)
        {
            var pipeline = side.Gpu.Pipeline<float, float>(Length, itemsPerChunk: batch);
            return new(
                () => pipeline.Run(_signals, filtered, chunk => Filter(chunk.Input, chunk.Output, chunk.Stream)),
                () => filtered);
        }

        var (input, output) = (side.Mirror(_signals, Signals, Length), side.Mirror(filtered, Signals, Length));
        return new(Work, output.Read);

        void Work()
        {
            input.Upload();
            Filter(input.Buffer, output.Buffer, null);
            output.Download();
        }

        void Filter(DeviceBuffer from, DeviceBuffer to, DeviceStream? stream)
        {
            using var spectra = side.Gpu.AllocateUninitialized<ComplexF>(batch * Bins, stream);
            plan.Forward(from, spectra, stream);
            Elementwise.Map(
                "index() % bins < cutoff ? z * gain : 0", [Bins, Cutoff, spectra, 1f / Length], spectra, stream);
            plan.Inverse(spectra, to, FftInput.GiveUp, stream);
        }
    }

    public Run With(IlgpuSide side)
    {
        var (input, output) = (side.Mirror(_signals), side.Mirror(new float[_signals.Length]));
        var spectra = side.Allocate<Float2>(Signals * Bins);
        var forward = side.Plan(CuFFTType.CUFFT_R2C, Length, Signals);
        var inverse = side.Plan(CuFFTType.CUFFT_C2R, Length, Signals);
        var cut = side.Gpu.LoadAutoGroupedStreamKernel<Index1D, ArrayView<Float2>>(Cut);
        return new(Work, output.Read);

        void Work()
        {
            input.Upload();
            CuFFTException.ThrowIfFailed(forward.ExecR2C(input.Buffer, spectra));
            cut(Signals * Bins, spectra);
            CuFFTException.ThrowIfFailed(inverse.ExecC2R(spectra, output.Buffer));
            output.Download();
        }
    }

    private static void Cut(Index1D i, ArrayView<Float2> spectra)
    {
        float gain = i % Bins < Cutoff ? 1f / Length : 0;
        spectra[i] = new Float2(spectra[i].X * gain, spectra[i].Y * gain);
    }
}
