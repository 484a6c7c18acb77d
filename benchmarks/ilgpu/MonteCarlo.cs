/// <summary>
/// Prices call options by simulation: arithmetic almost alone. Both sides draw the same numbers, and use the GPU's
/// approximate logarithm, sine and exponential, which are what XMath gives.
/// </summary>
internal sealed class MonteCarlo : IJob
{
    private const int Options = 4096;
    private const int Threads = 1024;
    private const int GroupSize = 256;
    private const int Paths = 256;

    private const string Source = """
        static float uniform(uint* state) {
          *state ^= *state << 13;
          *state ^= *state >> 17;
          *state ^= *state << 5;
          return (int)((*state >> 8) + 1) * (1.0f / (1 << 24));
        }

        kernel void simulate(global const float* strikes, global float* payoffs) {
          const uint i = get_global_id(0);
          const float strike = 0.5f + strikes[i / THREADS];
          uint state = (i + 1) * 2654435761U;
          float total = 0;
          for (int path = 0; path < PATHS; path += 2) {
            const float radius = 0.2f * sqrt(fabs(2 * native_log(uniform(&state))));
            const float angle = 2 * M_PI_F * uniform(&state);
            total += fmax(native_exp(radius * native_cos(angle) - 0.02f) - strike, 0.0f);
            total += fmax(native_exp(radius * native_sin(angle) - 0.02f) - strike, 0.0f);
          }
          payoffs[i] = total / PATHS;
        }
        """;

    private readonly float[] _strikes = Data.Noise(Options);

    public string Name => "Monte Carlo, 2^30 paths";

    public Run With(TercetSide side)
    {
        var (strikes, prices) = (side.Mirror(_strikes, Options), side.Mirror(new float[Options], Options));
        var payoffs = side.Allocate<float>(Options, Threads);
        var options = new CompileOptions().Define("THREADS", Threads).Define("PATHS", Paths);
        var module = side.Own(side.Gpu.Compile(Source, options));
        return new(Work, prices.Read);

        void Work()
        {
            strikes.Upload();
            module.Launch("simulate", Grid.Items(Options * Threads), strikes.Buffer, payoffs);
            Reduce.Along(payoffs, prices.Buffer, Reduction.Mean, 1);
            prices.Download();
        }
    }

    public Run With(IlgpuSide side)
    {
        var (strikes, prices) = (side.Mirror(_strikes), side.Mirror(new float[Options]));
        var simulate = side.Gpu.LoadStreamKernel<ArrayView<float>, ArrayView<float>>(Simulate);
        return new(Work, prices.Read);

        void Work()
        {
            strikes.Upload();
            prices.Buffer.MemSetToZero(side.Stream);
            simulate((Options * Threads / GroupSize, GroupSize), strikes.Buffer, prices.Buffer);
            prices.Download();
        }
    }

    private static float Uniform(ref uint state)
    {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        return (int)((state >> 8) + 1) * (1f / (1 << 24));
    }

    private static void Simulate(ArrayView<float> strikes, ArrayView<float> prices)
    {
        int i = ILGPU.Grid.GlobalIndex.X;
        float strike = 0.5f + strikes[i / Threads];
        uint state = (uint)(i + 1) * 2654435761;
        float total = 0;
        for (int path = 0; path < Paths; path += 2)
        {
            float radius = 0.2f * XMath.Sqrt(XMath.Abs(2 * XMath.Log(Uniform(ref state))));
            float angle = 2 * XMath.PI * Uniform(ref state);
            total += XMath.Max(XMath.Exp(radius * XMath.Cos(angle) - 0.02f) - strike, 0f);
            total += XMath.Max(XMath.Exp(radius * XMath.Sin(angle) - 0.02f) - strike, 0f);
        }

        total = GroupExtensions.Reduce<float, AddFloat>(total);
        if (Group.IsFirstThread)
        {
            Atomic.Add(ref prices[i / Threads], total / (Paths * Threads));
        }
    }
}
