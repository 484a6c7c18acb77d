using ILGPU.Algorithms.HistogramOperations;

/// <summary>One call of ILGPU.Algorithms, on numbers from 0 to 255 that are on the device already.</summary>
internal abstract class Primitive(string work, int power, int bytesEach) : IJob
{
    public string Name => $"{work}, 2^{power}";

    /// <summary>What the work must read and write.</summary>
    internal long Bytes => (long)bytesEach << power;

    protected int Count => 1 << power;

    public abstract Run With(TercetSide side);

    public abstract Run With(IlgpuSide side);

    protected DeviceBuffer<T> Input<T>(TercetSide side, Func<float, T> convert) where T : unmanaged =>
        side.Own(side.Gpu.Upload(Values(convert)));

    protected ArrayView<T> Input<T>(IlgpuSide side, Func<float, T> convert) where T : unmanaged =>
        side.Own(side.Gpu.Allocate1D(Values(convert))).View;

    private T[] Values<T>(Func<float, T> convert) => Array.ConvertAll(Data.Noise(Count), value => convert(256 * value));
}

internal sealed class Sum(int power) : Primitive("sum of floats", power, 4)
{
    private float _sum;

    public override Run With(TercetSide side)
    {
        var x = Input(side, value => value);
        return new(() => _sum = Reduce.Sum(x), () => [_sum]);
    }

    public override Run With(IlgpuSide side)
    {
        var (x, sum) = (Input(side, value => value), side.Reduction<AddFloat>());
        return new(() => _sum = sum(x), () => [_sum]);
    }
}

internal sealed class PrefixSum(int power) : Primitive("prefix sum of ints", power, 8)
{
    public override Run With(TercetSide side)
    {
        var (x, sums) = (Input(side, value => (int)value / 16), side.Allocate<int>(Count));
        return new(() => Reduce.InclusiveSum(x, sums), () => [sums.Slice(Count - 1, 1).Download()[0]]);
    }

    public override Run With(IlgpuSide side)
    {
        var (x, sums) = (Input(side, value => (int)value / 16), side.Allocate<int>(Count));
        var scan = side.Gpu.CreateScan<int, Dense, Dense, AddInt32>(ScanKind.Inclusive);
        var temporary = side.Allocate<int>(side.Gpu.ComputeScanTempStorageSize<int>(Count));
        return new(() => scan(side.Stream, x, sums, temporary), () => [side.Read(sums.SubView(Count - 1, 1))]);
    }
}

internal sealed class Histogram(int power) : Primitive("histogram of ints", power, 4)
{
    public override Run With(TercetSide side)
    {
        var (x, counts) = (Input(side, value => (int)value), side.Allocate<int>(256));
        return new(
            () => Reduce.Histogram(x, counts, 0, 256), () => [.. counts.Download().Select(count => (float)count)]);
    }

    public override Run With(IlgpuSide side)
    {
        var (x, counts) = (Input(side, value => (int)value), side.Allocate<int>(256));
        var histogram = side.Gpu.CreateHistogramUnchecked<int, Dense, int, HistogramIncrementInt32, OwnBin>();
        return new(Work, () => [.. counts.GetAsArray().Select(count => (float)count)]);

        void Work()
        {
            counts.MemSetToZero(side.Stream);
            histogram(side.Stream, x, counts);
        }
    }

    internal readonly struct OwnBin : IComputeMultiBinOperation<int, int, HistogramIncrementInt32>
    {
        public void ComputeHistogramBins(
            int value, ArrayView<int> histogram, in HistogramIncrementInt32 incrementOperation,
            out bool incrementOverflow) =>
            incrementOperation.Increment(ref histogram[value], out incrementOverflow);
    }
}
