using Tercet;

/// <summary>Shifts, transposition, padding, the median filter and random numbers, on a square.</summary>
internal static class LayoutRows
{
    internal static Action? Prepare(string work, Device gpu, long side) =>
        work.EndsWith("_bytes", StringComparison.Ordinal) ? Prepare<sbyte>(work, gpu, side) : Prepare<float>(work, gpu, side);

    private static Action? Prepare<T>(string work, Device gpu, long side) where T : unmanaged
    {
        Padding sides = new(side / 4, side / 4 - 1);
        Action On(Action<DeviceBuffer<T>, DeviceBuffer<T>> call, long outputSide)
        {
            (var x, var y) = (gpu.View<T>(side, side), gpu.View<T>(outputSide, outputSide));
            return () => call(x, y);
        }

        long padded = side + sides.Before + sides.After;
        return work switch
        {
            "transpose" or "transpose_bytes" => On((x, y) => Layout.Transpose(x, y), side),
            "fft_shift" => On((x, y) => Layout.FftShift(x, y), side),
            "shift_in_place" => On((x, _) => Layout.FftShift(x, x), 0),
            "pad_constant" or "pad_bytes" => On((x, y) => Layout.Pad(x, y, [sides, sides]), padded),
            "pad_reflect" => On((x, y) => Layout.Pad(x, y, [sides, sides], PadMode.Reflect), padded),
            "median_3x3" => On((x, y) => Layout.MedianFilter(x, y, 3, 3), side),
            "random_uniform" => On((x, _) => DeviceRandom.Uniform(x, new(1)), 0),
            "random_normal" => On((x, _) => DeviceRandom.Normal(x, new(1)), 0),
            _ => null,
        };
    }
}
