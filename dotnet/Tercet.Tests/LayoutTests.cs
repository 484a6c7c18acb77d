namespace Tercet.Tests;

// The expected values are NumPy's and SciPy's.
public sealed class LayoutTests(string selector) : DeviceSuite(selector)
{
    private delegate void Work(DeviceBuffer<int> input, DeviceBuffer<int> output);

    [Test]
    public void ShiftsOddAndEvenAxes()
    {
        int[] Shifted(Work work) => ResultOf(Counting<int>(6), [2, 3], 6, work);
        Same(Shifted((x, y) => Layout.FftShift(x, y)), 5, 3, 4, 2, 0, 1);
        Same(Shifted((x, y) => Layout.IfftShift(x, y)), 4, 5, 3, 1, 2, 0);
        Same(Shifted((x, y) => Layout.FftShift(x, y, [-1])), 2, 0, 1, 5, 3, 4);
        Same(Shifted((x, y) => Layout.Roll(x, y, [1, -1])), 4, 5, 3, 1, 2, 0);
        Same(Shifted((x, y) => Layout.Roll(x, y, [7])), 2, 0, 1, 5, 3, 4);
        Same(Shifted((x, y) => Layout.RollAxis(x, y, 0, 1)), 3, 4, 5, 0, 1, 2);
    }

    [Test]
    public void WorksInPlace()
    {
        var x = Gpu.Upload(Counting<int>(8));
        Layout.FftShift(x.Reshape(2, 4), x);
        Holds(x, 6, 7, 4, 5, 2, 3, 0, 1);
        Layout.IfftShift(x.Slice(1, 5), x.Slice(1, 5));
        Holds(x, 6, 5, 2, 3, 7, 4, 0, 1);
        Layout.RollAxis(x.Reshape(2, 4), x, 1, 1, first: 1);
        Holds(x, 6, 3, 5, 2, 7, 1, 4, 0);
        Layout.Transpose(x.Slice(0, 6).Reshape(2, 3), x.Slice(2, 6));
        Holds(x, 6, 3, 6, 2, 3, 7, 5, 1);
    }

    [Test]
    public void TransposesAnyAxes()
    {
        Same(
            ResultOf(Counting<int>(12), [2, 3, 2], 12, (x, y) => Layout.Transpose(x, y, [2, 0, 1])),
            0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11);
        int[] values = Counting<int>(70 * 130);
        Same(
            ResultOf(values, [70, 130], values.Length, (x, y) => Layout.Transpose(x, y.Reshape(130, 70))),
            [.. values.Select(i => i % 70 * 130 + i / 70)]);
    }

    [Test]
    public void PadsInEveryMode()
    {
        int[] Padded(PadMode mode) => ResultOf([1, 2, 3], [3], 12, (x, y) => Layout.Pad(x, y, [new(5, 4)], mode));
        Same(Padded(PadMode.Constant), 0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0);
        Same(Padded(PadMode.Edge), 1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3);
        Same(Padded(PadMode.Reflect), 2, 1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3);
        Same(Padded(PadMode.Symmetric), 2, 3, 3, 2, 1, 1, 2, 3, 3, 2, 1, 1);
        Same(Padded(PadMode.Wrap), 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1);
    }

    [Test]
    public void PadsWithAConstantForEachSide()
    {
        Same(
            ResultOf([5, 6], [1, 2], 15, (x, y) => Layout.Pad(x, y, [new(1, 1, 1, 2), new(1, 2, 3, -4)])),
            3, 1, 1, -4, -4, 3, 5, 6, -4, -4, 3, 2, 2, -4, -4);
        var pairs = Gpu.Allocate<ComplexF>(3);
        Layout.Pad(Gpu.Upload<ComplexF>([new(1, 2)]), pairs, [new(1, 1, 0.5, -1)]);
        Holds(pairs.Cast<float>(), 0.5f, 0, 1, 2, -1, 0);
    }

    [Test]
    public void GathersByIndexMaps()
    {
        DeviceBuffer<int>[] maps = [Gpu.Upload<int>([1, 0]), Gpu.Upload<int>([2, 2, -1, 0, 3])];
        Same(ResultOf(Counting<int>(6, 1), [2, 3], 10, (x, y) => Layout.Gather(x, maps, y)), 6, 6, 0, 4, 0, 3, 3, 0, 1, 0);
    }

    [Test]
    public void FiltersByMedian()
    {
        int[] Filtered(int rows, int columns, PadMode border) => ResultOf(
            [9, 1, 8, 2, 3, 7, 4, 6, 5, 0, 11, 10], [3, 4], 12, (x, y) => Layout.MedianFilter(x, y, rows, columns, border));
        Same(Filtered(3, 3, PadMode.Symmetric), 7, 7, 4, 4, 5, 5, 6, 6, 5, 5, 7, 10);
        Same(Filtered(3, 3, PadMode.Constant), 0, 3, 2, 0, 1, 5, 6, 4, 0, 3, 4, 0);
        Same(Filtered(2, 2, PadMode.Edge), 9, 9, 8, 8, 9, 7, 7, 6, 5, 5, 7, 10);
        var row = Gpu.Upload<float>([-1, float.NaN, -3, 2]).Reshape(1, 4);
        Layout.MedianFilter(row, row, 1, 3);
        Holds(row, -1, -1, 2, 2);
    }

    [Test]
    public void TakesEmptyArraysAndStreams()
    {
        var empty = Gpu.Allocate<int>(2, 0L);
        Layout.FftShift(empty, empty);
        Layout.MedianFilter(empty, empty, 3, 3);
        var x = Gpu.Allocate<int>(4);
        var recording = Gpu.Record(stream =>
        {
            Layout.Pad(empty, x, [new(1, 1, 7, 8)], stream: stream);
            Layout.Transpose(x.Reshape(2, 2), x, stream: stream);
        });
        Holds(x, 0, 0, 0, 0);
        recording.Replay();
        Holds(x, 7, 7, 8, 8);
    }

    [Test]
    public void RefusesBadArguments()
    {
        var x = Gpu.Allocate<int>(2, 3);
        var flat = Gpu.Allocate<int>(100);
        Refused("has the shape (3, 2)", () => Layout.Transpose(x, x));
        Refused("at least 6 elements", () => Layout.FftShift(x, flat.Slice(0, 5)));
        Refused("no axis -3", () => Layout.FftShift(x, x, [-3]));
        Refused("named twice", () => Layout.Transpose(x, flat, [1, -1]));
        Refused("name all 2", () => Layout.Transpose(x, flat, [0]));
        Refused("3 shifts", () => Layout.Roll(x, x, [1, 1, 1]));
        Refused("first index 4", () => Layout.RollAxis(x, x, 1, 1, 4));
        Refused("cannot add -1", () => Layout.Pad(x, flat, [new(-1, 0)]));
        Refused("cannot hold the value 0.5", () => Layout.Pad(x, flat, [new(1, 0, 0.5)]));
        Refused("constant mode alone", () => Layout.Pad(x, flat, [new(1, 0, 1)], PadMode.Edge));
        Refused("empty axis", () => Layout.Pad(flat.Slice(0, 0), flat, [new(1, 0)], PadMode.Wrap));
        Refused("flat list", () => Layout.Gather(x, [x], flat));
        Raises<ArgumentNullException>("buffer", () => Layout.Gather(x, [null!], flat));
        Refused("window of 0 by 3", () => Layout.MedianFilter(x, x, 0, 3));
        Refused("not an image", () => Layout.MedianFilter(flat, flat, 3, 3));
        flat.Dispose();
        Closed(() => Layout.FftShift(x, flat));
    }

    // What the work makes of these values, in an output of `count` elements. Both are views at odd offsets.
    private int[] ResultOf(int[] values, long[] shape, long count, Work work)
    {
        var input = Gpu.Allocate<int>(values.Length + 1).CastAt<int>(1, shape);
        var output = Gpu.Allocate<int>(count + 3).Slice(3, count);
        input.CopyFrom(values);
        work(input, output);
        return output.Download();
    }
}
