using Tercet;
using static Rows;

/// <summary>Reductions and element-wise operations.</summary>
internal static class ArrayRows
{
    private const long RowLength = 4096;

    internal static Action? Prepare(string work, Device gpu, long size)
    {
        // The numbers 0 to 255 in no order, as the baselines have them.
        DeviceBuffer<T> Scattered<T>(long offset = 0) where T : unmanaged
        {
            var x = gpu.View<T>(size + offset).Slice(offset, size);
            Elementwise.Map("index() * index() * 2654435761 >> 20 & 255", [], x);
            return x;
        }

        DeviceBuffer<float> Matrix() => Scattered<float>().Reshape(size / RowLength, RowLength);

        return work switch
        {
            "sum" => With(Scattered<float>(), x => Reduce.Sum(x)),
            "max_int" => With(Scattered<int>(), x => Reduce.Max(x)),
            "argmax" => With(Scattered<float>(), x => Reduce.ArgMax(x)),
            "prefix_int" => PrefixSum(Scattered<int>(), Scattered<int>()),
            "prefix_long" => PrefixSum(Scattered<long>(), Scattered<long>()),
            "prefix_float" => PrefixSum(Scattered<float>(), Scattered<float>()),
            "histogram_byte" => Histogram(Scattered<byte>(), gpu.View<int>(256)),
            "histogram_float" => Histogram(Scattered<float>(), gpu.View<int>(256)),
            "sum_rows" => SumAlong(Matrix(), gpu.View<float>(size / RowLength), 1),
            "sum_columns" => SumAlong(Matrix(), gpu.View<float>(RowLength), 0),
            "add" or "add_offset" => With(
                (X: Scattered<float>(work == "add" ? 0 : 1), Y: Scattered<float>(), Output: Scattered<float>()),
                b => Elementwise.Add(b.X, b.Y, b.Output)),
            "map" => With(
                (X: Scattered<float>(), Y: Scattered<float>(), Output: Scattered<float>()),
                b => Elementwise.Map("a * x + y", [2f, b.X, b.Y], b.Output)),
            "multiply_add_2d" => With(
                (X: Matrix(), Y: Matrix(), Half: new Region([size / RowLength, RowLength / 2], [0, 1], [0, 1000])),
                b => Elementwise.MultiplyAddRegion(2, b.X, 0.5, b.Y, b.Half)),
            "convert" => With(
                (X: Scattered<byte>(), Output: Scattered<float>()), b => Elementwise.Convert(b.X, b.Output)),
            "multiply_2x2" => With(
                (X: Scattered<ComplexF>(), Y: Scattered<ComplexF>(), Output: Scattered<ComplexF>()),
                b => Elementwise.Multiply2x2(b.X, b.Y, b.Output)),
            _ => null,
        };
    }

    private static Action PrefixSum(DeviceBuffer x, DeviceBuffer output) => () => Reduce.InclusiveSum(x, output);

    private static Action Histogram(DeviceBuffer x, DeviceBuffer counts) => () => Reduce.Histogram(x, counts, 0, 256);

    private static Action SumAlong(DeviceBuffer x, DeviceBuffer output, int axis) =>
        () => Reduce.Along(x, output, Reduction.Sum, axis);
}
