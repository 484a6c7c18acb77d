using ILGPU.Util;

/// <summary>Finds the shift between two images by phase correlation, and moves the second onto the first.</summary>
internal sealed class Registration : IJob
{
    private const int Side = 4096;
    private const int Pixels = Side * Side;
    private const int Bins = Side * (Side / 2 + 1);
    private readonly float[] _first = Data.Noise(Pixels);
    private readonly float[] _second = new float[Pixels];

    internal Registration()
    {
        for (int i = 0; i < Pixels; i++)
        {
            _second[i] = _first[Shifted(i, 57 * Side + 31)];
        }
    }

    public string Name => "registration, 4096^2";

    public Run With(TercetSide side)
    {
        var (first, second) = (side.Mirror(_first, Side, Side), side.Mirror(_second, Side, Side));
        var moved = side.Mirror(new float[Pixels], Side, Side);
        var (a, b) = (side.Allocate<ComplexF>(Bins), side.Allocate<ComplexF>(Bins));
        var plan = side.Own(side.Gpu.PlanFft(FftSpec.Real(Precision.Single, Side, Side)));
        return new(Work, moved.Read);

        void Work()
        {
            first.Upload();
            plan.Forward(first.Buffer, a);
            second.Upload();
            plan.Forward(second.Buffer, b);
            Elementwise.Map("a * conj(b) / (abs(a * conj(b)) + 1e-6)", [a, b], a);
            plan.Inverse(a, first.Buffer, FftInput.GiveUp);
            long peak = Reduce.ArgMax(first.Buffer);
            Layout.Roll(second.Buffer, moved.Buffer, [peak / Side, peak % Side]);
            moved.Download();
        }
    }

    public Run With(IlgpuSide side)
    {
        var (first, second, moved) = (side.Mirror(_first), side.Mirror(_second), side.Mirror(new float[Pixels]));
        var (a, b, peak) = (side.Allocate<Float2>(Bins), side.Allocate<Float2>(Bins), side.Allocate<int>(1));
        var forward = side.Plan(CuFFTType.CUFFT_R2C, Side, isSquare: true);
        var inverse = side.Plan(CuFFTType.CUFFT_C2R, Side, isSquare: true);
        var largest = side.Reduction<MaxFloat>();
        var crossPower =
            side.Gpu.LoadAutoGroupedStreamKernel<Index1D, ArrayView<Float2>, ArrayView<Float2>>(CrossPower);
        var find = side.Gpu.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>, float, ArrayView<int>>(Find);
        var move =
            side.Gpu.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>, ArrayView<int>, ArrayView<float>>(Move);
        return new(Work, moved.Read);

        void Work()
        {
            first.Upload();
            CuFFTException.ThrowIfFailed(forward.ExecR2C(first.Buffer, a));
            second.Upload();
            CuFFTException.ThrowIfFailed(forward.ExecR2C(second.Buffer, b));
            crossPower(Bins, a, b);
            CuFFTException.ThrowIfFailed(inverse.ExecC2R(a, first.Buffer));
            find(Pixels, first.Buffer, largest(first.Buffer), peak);
            move(Pixels, second.Buffer, peak, moved.Buffer);
            moved.Download();
        }
    }

    private static int Shifted(int pixel, int shift) =>
        (pixel / Side + shift / Side) % Side * Side + (pixel + shift) % Side;

    private static void CrossPower(Index1D i, ArrayView<Float2> first, ArrayView<Float2> second)
    {
        (Float2 a, Float2 b) = (first[i], second[i]);
        (float real, float imaginary) = (a.X * b.X + a.Y * b.Y, a.Y * b.X - a.X * b.Y);
        float size = XMath.Sqrt(real * real + imaginary * imaginary) + 1e-6f;
        first[i] = new Float2(real / size, imaginary / size);
    }

    // ILGPU.Algorithms has no reduction that gives a position.
    private static void Find(Index1D i, ArrayView<float> values, float wanted, ArrayView<int> place)
    {
        if (values[i] == wanted)
        {
            place[0] = i;
        }
    }

    private static void Move(Index1D i, ArrayView<float> image, ArrayView<int> shift, ArrayView<float> moved) =>
        moved[Shifted(i, shift[0])] = image[i];
}
