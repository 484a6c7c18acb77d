using Tercet;

/// <summary>Copies, FFTs, IAMAX, allocation and launches.</summary>
internal static class CoreRows
{
    private const string AddKernel = "kernel void add(global int* x, int amount) { x[get_local_id(0)] += amount; }";

    internal static Action? Prepare(string work, Device gpu, long size) => work switch
    {
        "upload" or "download" => ArrayCopy(gpu, size, work == "upload"),
        "pinned_upload" or "pinned_download" => PinnedCopy(gpu, size, work == "pinned_upload"),
        "fft_batch_arrays" => ArrayFft(gpu.PlanFft(BatchOf(size)), size * 4096),
        "fft_image_arrays" => ArrayFft(gpu.PlanFft(FftSpec.Complex(Precision.Single, size, size)), size * size),
        "fft_r2c" or "fft_c2r" => RealFft(gpu, size, work == "fft_r2c"),
        "fft_batch" => BatchFft(gpu, size),
        "iamax" => Iamax(gpu.Blas, gpu.View<float>(size)),
        "allocate" => () => gpu.AllocateUninitialized<byte>(size).Dispose(),
        "launch" => Launch(gpu, null),
        "replay" => Replay(gpu, size),
        _ => null,
    };

    private static FftSpec BatchOf(long count) => FftSpec.Complex(Precision.Single, 4096).Batch(count);

    // Written to, so that its pages exist.
    private static T[] Filled<T>(long count, T value) => [.. Enumerable.Repeat(value, checked((int)count))];

    private static Action ArrayCopy(Device gpu, long bytes, bool isUpload)
    {
        float[] array = Filled(bytes / sizeof(float), 1f);
        var x = gpu.View<float>(array.Length);
        return isUpload ? () => x.CopyFrom(array) : () => x.CopyTo(array);
    }

    private static Action PinnedCopy(Device gpu, long bytes, bool isUpload)
    {
        var host = gpu.AllocatePinned<byte>(checked((int)bytes));
        var x = gpu.View<byte>(bytes);
        return isUpload ? () => x.CopyFromAsync(host) : () => x.CopyToAsync(host);
    }

    private static Action ArrayFft(FftPlan plan, long count)
    {
        (ComplexF[] input, ComplexF[] output) = (Filled<ComplexF>(count, 1), Filled<ComplexF>(count, 1));
        return () => plan.Forward(input, output);
    }

    private static Action RealFft(Device gpu, long side, bool isForward)
    {
        var plan = gpu.PlanFft(FftSpec.Real(Precision.Single, side, side));
        var signal = gpu.View<float>([.. plan.SignalShape]);
        var spectrum = gpu.View<ComplexF>([.. plan.SpectrumShape]);
        return isForward ? () => plan.Forward(signal, spectrum) : () => plan.Inverse(spectrum, signal, FftInput.GiveUp);
    }

    private static Action BatchFft(Device gpu, long count)
    {
        var plan = gpu.PlanFft(BatchOf(count));
        var (input, output) = (gpu.View<ComplexF>(count * 4096), gpu.View<ComplexF>(count * 4096));
        return () => plan.Forward(input, output);
    }

    private static Action Iamax(Blas blas, DeviceBuffer x) => () => blas.Iamax(x);

    private static Action Launch(Device gpu, DeviceStream? stream)
    {
        var module = gpu.Compile(AddKernel);
        var x = gpu.View<int>(32);
        return () => module.Launch(stream, "add", Grid.Blocks(1).Threads(32), x, 1);
    }

    private static Action Replay(Device gpu, long count)
    {
        Recording recording = gpu.StartRecording();
        Action launch = Launch(gpu, recording.Stream);
        for (long i = 0; i < count; i++)
        {
            launch();
        }

        recording.Finish();
        return () => recording.Replay();
    }
}
