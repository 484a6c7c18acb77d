/// <summary>One implicit step of the heat equation, by Jacobi sweeps until the largest change is small.</summary>
internal sealed class Stencil : IJob
{
    private const int Side = 4096;
    private const int SweepsPerCheck = 10;
    private const float Tolerance = 1e-5f;

    private const string Source = """
        kernel void sweep(global const float* source, global const float* u, global float* next) {
          const int x = get_global_id(0), y = get_global_id(1), i = y * SIDE + x;
          const float around = u[x > 0 ? i - 1 : i] + u[x < SIDE - 1 ? i + 1 : i] +
                               u[y > 0 ? i - SIDE : i] + u[y < SIDE - 1 ? i + SIDE : i];
          next[i] = (source[i] + 4 * around) * (1.0f / 17);
        }
        """;

    private readonly float[] _source = Data.Noise(Side * Side);

    public string Name => "stencil, 4096^2";

    public Run With(TercetSide side)
    {
        var (source, u) = (side.Mirror(_source, Side, Side), side.Mirror(new float[Side * Side], Side, Side));
        var other = side.Allocate<float>(Side, Side);
        var sweep = side.Own(side.Gpu.Compile(Source, new CompileOptions().Define("SIDE", Side))).Kernel("sweep");
        return Solve(
            source, u, other, () => source.Buffer.CopyTo(u.Buffer),
            (from, to) => sweep.Launch(Grid.Items(Side, Side), source.Buffer, from, to),
            () => Reduce.Map<float>("abs(a - b)", [u.Buffer, other], Reduction.Max));
    }

    public Run With(IlgpuSide side)
    {
        var (source, u) = (side.Mirror(_source), side.Mirror(new float[Side * Side]));
        var other = side.Allocate<float>(Side * Side);
        var largest = side.Reduction<MaxFloat>();
        var sweep = side.Gpu.LoadStreamKernel<ArrayView<float>, ArrayView<float>, ArrayView<float>>(Sweep);
        var subtract = side.Gpu.LoadAutoGroupedStreamKernel<Index1D, ArrayView<float>, ArrayView<float>>(Subtract);
        var config = new KernelConfig(new Index2D(Side / 256, Side), new Index2D(256, 1)); // As Tercet chooses.
        return Solve(
            source, u, other, () => source.Buffer.CopyTo(side.Stream, u.Buffer),
            (from, to) => sweep(config, source.Buffer, from, to), Change);

        float Change()
        {
            subtract(Side * Side, u.Buffer, other);
            return largest(other);
        }
    }

    private static Run Solve<T>(
        Mirror<T> source, Mirror<T> u, T other, Action start, Action<T, T> sweep, Func<float> change)
    {
        return new(Work, u.Read);

        void Work()
        {
            source.Upload();
            start();
            do
            {
                for (int i = 0; i < SweepsPerCheck; i += 2)
                {
                    sweep(u.Buffer, other);
                    sweep(other, u.Buffer);
                }
            }
            while (change() > Tolerance);
            u.Download();
        }
    }

    private static void Sweep(ArrayView<float> source, ArrayView<float> u, ArrayView<float> next)
    {
        int x = ILGPU.Grid.GlobalIndex.X, y = ILGPU.Grid.GlobalIndex.Y, i = y * Side + x;
        float around = u[x > 0 ? i - 1 : i] + u[x < Side - 1 ? i + 1 : i]
            + u[y > 0 ? i - Side : i] + u[y < Side - 1 ? i + Side : i];
        next[i] = (source[i] + 4 * around) * (1f / 17);
    }

    private static void Subtract(Index1D i, ArrayView<float> u, ArrayView<float> other) =>
        other[i] = XMath.Abs(u[i] - other[i]);
}
