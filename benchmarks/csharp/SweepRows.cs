using Tercet;
using static Rows;

/// <summary>Work that has no baseline, and is timed by the sweep alone.</summary>
internal static class SweepRows
{
    private const string ScaleKernel = "kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }";
    private const string ShiftKernel = """
        kernel void shift(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst) {
          const int2 at = (int2)(get_global_id(0), get_global_id(1));
          WRITE_IMAGE(dst, at, READ_IMAGE(src, 0, at + 1).x);
        }
        """;

    internal static Action? Prepare(string work, Device gpu, long size) => work switch
    {
        "view" => With(gpu.View<float>(2), x => x.Slice(1, 1)),
        "event" => () => gpu.DefaultStream.Record().Dispose(),
        "allocate_zeros" => () => gpu.Allocate<float>(size).Dispose(),
        "fill" => With(gpu.View<float>(size), x => x.Fill(1)),
        "copy" => With((X: gpu.View<float>(size), Y: gpu.Allocate<float>(size)), b => b.X.CopyTo(b.Y)),
        "user_kernel" => With(
            (X: gpu.View<float>(size), Module: gpu.Compile(ScaleKernel)),
            b => b.Module.Launch("scale", Grid.Over(b.X), b.X, 2)),
        "copy_region" or "image_kernel" => OnSquare(work, gpu, size),
        "save_npy" or "load_npy" => OnFile(work, gpu, gpu.View<float>(size)),
        "pipeline" => With(
            Enumerable.Repeat(1f, (int)size).ToArray(),
            array => gpu.Pipeline<float, float>().Run(array, array, chunk => chunk.Input.CopyTo(chunk.Output, chunk.Stream))),
        _ => null,
    };

    private static Action OnSquare(string work, Device gpu, long side)
    {
        var (x, y) = (gpu.View<float>(side, side), gpu.View<float>(side, side));
        return work == "copy_region"
            ? With(new Region([side, side - 16], [0, 16], [0, 0]), box => x.CopyRegionTo(y, box))
            : With(new ImageKernel(gpu, ShiftKernel, "shift"), shift => shift.Launch(Grid.Over(y), ("src", x), ("dst", y)));
    }

    private static Action OnFile(string work, Device gpu, DeviceBuffer x)
    {
        string path = Path.GetTempFileName();
        AppDomain.CurrentDomain.ProcessExit += (_, _) => File.Delete(path);
        BufferFiles.SaveNpy(x, path);
        return work == "save_npy" ? () => BufferFiles.SaveNpy(x, path) : () => BufferFiles.LoadNpy(gpu, path).Dispose();
    }
}
