using ILGPU;
using Floats = ILGPU.ArrayView<float>;

namespace IlgpuPeer;

/// <summary>The kernels of kernels/all.cl.</summary>
internal static class Kernels
{
    public static readonly Dictionary<string, Action<Index1D, Floats, Floats, int>> WithoutBarriers = new()
    {
        ["saxpy"] = Saxpy,
        ["stencil"] = Stencil,
        ["black_scholes"] = BlackScholes,
        ["mandelbrot"] = Mandelbrot,
        ["sparse"] = Sparse,
    };

    public static readonly Dictionary<string, Action<Floats, Floats, int>> WithBarriers = new()
    {
        ["reduce"] = Reduce,
        ["scan"] = Scan,
        ["matmul"] = Matmul,
        ["nbody"] = Nbody,
        ["histogram"] = Histogram,
        ["bitonic"] = Bitonic,
    };

    private static void Saxpy(Index1D i, Floats input, Floats output, int side) =>
        output[i] = 2.5f * input[i] + input[side * side + i];

    private static void Stencil(Index1D i, Floats input, Floats output, int side)
    {
        int x = i % side, y = i / side;
        output[i] = 0.25f * (input[y * side + Math.Max(x - 1, 0)] + input[y * side + Math.Min(x + 1, side - 1)]
            + input[Math.Max(y - 1, 0) * side + x] + input[Math.Min(y + 1, side - 1) * side + x]);
    }

    private static float Normal(float x)
    {
        float k = 1 / (1 + 0.2316419f * MathF.Abs(x));
        float series = 0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f)));
        float tail = 0.3989423f * MathF.Exp(-0.5f * x * x) * k * series;
        return x > 0 ? 1 - tail : tail;
    }

    private static void BlackScholes(Index1D i, Floats input, Floats output, int side)
    {
        float spot = 50 + 100 * input[i], years = 0.25f + input[side * side + i], spread = 0.3f * MathF.Sqrt(years);
        float d = (MathF.Log(spot / 100) + 0.02f * years) / spread + spread / 2;
        output[i] = spot * Normal(d) - 100 * MathF.Exp(-0.02f * years) * Normal(d - spread);
    }

    private static void Mandelbrot(Index1D i, Floats input, Floats output, int side)
    {
        float re = 3f * (i % side) / side - 2, im = 3f * (i / side) / side - 1.5f, x = 0, y = 0;
        int count = 0;
        for (; count < 128 && x * x + y * y < 4; ++count)
        {
            (x, y) = (x * x - y * y + re, 2 * x * y + im);
        }
        output[i] = count;
    }

    private static void Sparse(Index1D row, Floats input, Floats output, int side)
    {
        int start = 16 * row, end = start + 2 * (1 + (int)(8 * input[row]));
        float sum = 0;
        for (int k = start; k < end; k += 2)
        {
            sum += input[k] * input[(int)(input[k + 1] * 1024)];
        }
        output[row] = sum;
    }

    private static void Reduce(Floats input, Floats output, int side)
    {
        Floats part = SharedMemory.Allocate<float>(256);
        int t = Group.IdxX;
        part[t] = input[Grid.GlobalIndex.X];
        for (int width = 128; width > 0; width /= 2)
        {
            Group.Barrier();
            if (t < width)
            {
                part[t] += part[t + width];
            }
        }
        if (t == 0)
        {
            output[Grid.IdxX] = part[0];
        }
    }

    private static void Scan(Floats input, Floats output, int side)
    {
        Floats sums = SharedMemory.Allocate<float>(256);
        int t = Group.IdxX;
        sums[t] = input[Grid.GlobalIndex.X];
        for (int step = 1; step < 256; step *= 2)
        {
            Group.Barrier();
            float before = t >= step ? sums[t - step] : 0;
            Group.Barrier();
            sums[t] += before;
        }
        output[Grid.GlobalIndex.X] = sums[t];
    }

    private static void Matmul(Floats input, Floats output, int side)
    {
        Floats tiles = SharedMemory.Allocate<float>(512);
        int t = Group.IdxX, x = t % 16, y = t / 16;
        int column = Grid.IdxX % (side / 16) * 16 + x, row = Grid.IdxX / (side / 16) * 16 + y;
        float sum = 0;
        for (int start = 0; start < 64; start += 16)
        {
            tiles[t] = input[row * 64 + start + x];
            tiles[256 + t] = input[(64 + start + y) * side + column];
            Group.Barrier();
            for (int k = 0; k < 16; ++k)
            {
                sum += tiles[16 * y + k] * tiles[256 + 16 * k + x];
            }
            Group.Barrier();
        }
        output[row * side + column] = sum;
    }

    private static void Nbody(Floats input, Floats output, int side)
    {
        Floats bodies = SharedMemory.Allocate<float>(1024);
        int i = Grid.GlobalIndex.X;
        for (int k = Group.IdxX; k < 1024; k += 256)
        {
            bodies[k] = input[k];
        }
        Group.Barrier();
        float x = input[4 * i], y = input[4 * i + 1], z = input[4 * i + 2], pullX = 0, pullY = 0, pullZ = 0;
        for (int j = 0; j < 1024; j += 4)
        {
            float awayX = bodies[j] - x, awayY = bodies[j + 1] - y, awayZ = bodies[j + 2] - z;
            float inverse = 1 / MathF.Sqrt(awayX * awayX + awayY * awayY + awayZ * awayZ + 0.01f);
            float strength = bodies[j + 3] * inverse * inverse * inverse;
            pullX += awayX * strength;
            pullY += awayY * strength;
            pullZ += awayZ * strength;
        }
        output[i] = MathF.Abs(pullX + pullY + pullZ);
    }

    private static void Histogram(Floats input, Floats output, int side)
    {
        ArrayView<int> bins = SharedMemory.Allocate<int>(256);
        int t = Group.IdxX, i = Grid.GlobalIndex.X;
        bins[t] = 0;
        Group.Barrier();
        for (int k = 0; k < 8; ++k)
        {
            Atomic.Add(ref bins[(int)(256 * input[k * side * side + i])], 1);
        }
        Group.Barrier();
        output[i] = bins[t] * t;
    }

    private static void Bitonic(Floats input, Floats output, int side)
    {
        Floats keys = SharedMemory.Allocate<float>(256);
        int t = Group.IdxX;
        keys[t] = input[Grid.GlobalIndex.X];
        for (int size = 2; size <= 256; size *= 2)
        {
            for (int step = size / 2; step > 0; step /= 2)
            {
                Group.Barrier();
                int partner = t ^ step;
                if (partner > t && keys[t] > keys[partner] == ((t & size) == 0))
                {
                    (keys[t], keys[partner]) = (keys[partner], keys[t]);
                }
            }
        }
        Group.Barrier();
        output[Grid.GlobalIndex.X] = keys[t] * t;
    }
}
