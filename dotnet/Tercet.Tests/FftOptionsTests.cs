namespace Tercet.Tests;

public sealed class FftOptionsTests(string selector) : DeviceSuite(selector)
{
    [Test]
    public void ARealTransformHalvesASlowAxis()
    {
        using var plan = Gpu.PlanFft(Real(4, 2).Axes(0));
        Same(plan.SpectrumShape.ToArray(), 3, 2);
        var (x, y) = (Floats(1, 1, 2, 1, 3, 1, 4, 1), Gpu.Allocate<ComplexF>(6));
        plan.Forward(x, y);
        Holds(y, 10, 4, new(-2, 2), 0, -2, 0);
        plan.Inverse(y, x);
        Holds(x, 4, 4, 8, 4, 12, 4, 16, 4);
    }

    [Test]
    public void ChosenAxesWorkFromArrayToArray()
    {
        float[] signal = [1, 2, 3, 4, 1, 1, 1, 1];
        var spectrum = new ComplexF[6];
        Gpu.PlanFft(Real(2, 4).Axes(-1)).Forward(signal, spectrum);
        Same(spectrum, 10, new(-2, 2), -2, 4, 0, 0);
    }

    [Test]
    public void NormalisationsAreNumPys()
    {
        foreach (var (norm, first) in new[] { (FftNorm.Backward, 10), (FftNorm.Ortho, 5), (FftNorm.Forward, 2.5f) })
        {
            using var plan = Gpu.PlanFft(Real(4).Norm(norm));
            var (x, y) = (Floats(1, 2, 3, 4), Gpu.Allocate<ComplexF>(3));
            plan.Forward(x, y);
            Holds(y.Slice(0, 1), first);
            plan.Inverse(y, x);
            Holds(x, 1, 2, 3, 4);
        }
    }

    [Test]
    public void InPlaceRowsArePadded()
    {
        using var plan = Gpu.PlanFft(Real(4).Batch(2).InPlace());
        Same(plan.SignalShape.ToArray(), 2, 6);
        var x = Floats(1, 2, 3, 4, 9, 9, 1, 1, 1, 1, 9, 9);
        plan.Forward(x, x.Cast<ComplexF>());
        Holds(x, 10, 0, -2, 2, -2, 0, 4, 0, 0, 0, 0, 0);
        plan.Inverse(x.Cast<ComplexF>(), x);
        Holds(x.Slice(6, 4), 4, 4, 4, 4);
    }

    [Test]
    public void LayoutsReadOverlappingWindows()
    {
        using var plan = Gpu.PlanFft(Real(4).Batch(2).SignalLayout([1], 2).SpectrumLayout([3], 1));
        var (x, y) = (Floats(1, 2, 3, 4, 5, 6), Gpu.Upload(Repeated<ComplexF>(8, 7)));
        plan.Forward(x, y);
        Holds(y, 10, 18, 7, new(-2, 2), new(-2, 2), 7, -2, -2);
        Refused("overlaps itself", () => plan.Inverse(y, x));
    }

    [Test]
    public void FastLengthsHaveSmallFactors()
    {
        long[] lengths = [0, 1, 11, 300, 301, 1000003];
        Same(Array.ConvertAll(lengths, FftSpec.NextFastLength), 1, 1, 12, 300, 315, 1000188);
        Refused("-1", () => FftSpec.NextFastLength(-1));
        Refused("2^59", () => FftSpec.NextFastLength(long.MaxValue));
    }

    [Test]
    public void ConvolutionHasSciPysModes()
    {
        void Check(ConvolutionMode mode, float[] expected)
        {
            using var plan = Gpu.PlanConvolution<float>([4], [3], mode);
            var output = Gpu.Allocate<float>(plan.OutputShape);
            plan.Run(Floats(1, 2, 3, 4), Floats(1, 10, 100), output);
            Dft.Close(output.Download(), expected, Dft.SingleTolerance);
        }

        Check(ConvolutionMode.Full, [1, 12, 123, 234, 340, 400]);
        Check(ConvolutionMode.Same, [12, 123, 234, 340]);
        Check(ConvolutionMode.Valid, [123, 234]);
    }

    [Test]
    public void ARecordedConvolutionFiltersEachRow()
    {
        var plan = Gpu.PlanConvolution<float>([2, 3], [2], ConvolutionMode.Same);
        var (rows, kernel) = (Floats(1, 0, 0, 0, 1, 0), Floats(1, 1));
        using Recording recording = Gpu.Record(stream => plan.Run(rows, kernel, rows, stream));
        plan.Dispose();
        recording.Replay();
        recording.Replay();
        Dft.Close<float, float>(rows.Download(), [1, 2, 1, 0, 1, 2], Dft.SingleTolerance);
        Closed(() => plan.Run(rows, kernel, rows));
    }

    [Test]
    public void BadSpecsAreRefused()
    {
        Refused("no axis 2", () => Gpu.PlanFft(Real(4, 4).Axes(2)));
        Refused("twice", () => Gpu.PlanFft(Real(4, 4).Axes(1, -1)));
        Refused("one or more", () => Gpu.PlanFft(Real(4).Axes()));
        Refused("2 strides", () => Gpu.PlanFft(Real(4, 4).SignalLayout([1])));
        Refused("distance", () => Gpu.PlanFft(Real(4).Batch(2).SignalLayout([1])));
        Refused("64 bits", () => Gpu.PlanFft(Real(4).SpectrumLayout([long.MaxValue])));
        Refused("sets the layout", () => Gpu.PlanFft(Real(4).InPlace().SignalLayout([1])));
        Raises<ArgumentOutOfRangeException>("Ortho", () => Gpu.PlanFft(Real(4).Norm((FftNorm)9)));
        var x = Gpu.Allocate<float>(6);
        Refused("7 are needed", () => Gpu.PlanFft(Real(4).SignalLayout([2])).Forward(x, Gpu.Allocate<ComplexF>(3)));
        Refused("int32", () => Gpu.PlanConvolution<int>([4], [3]));
        Refused("no more axes", () => Gpu.PlanConvolution<float>([4], [3, 3]));
        Refused("no longer", () => Gpu.PlanConvolution<float>([3], [4], ConvolutionMode.Valid));
        Refused("7 are needed", () => Gpu.PlanConvolution<float>([4], [4]).Run(x, x, x));
    }

    private static FftSpec Real(params long[] lengths) => FftSpec.Real(Precision.Single, lengths);

    private DeviceBuffer<float> Floats(params float[] values) => Gpu.Upload(values);
}
