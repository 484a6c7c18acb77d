namespace Tercet;

/// <summary>Settings for <see cref="Device.Open"/>.</summary>
public sealed record DeviceOptions
{
    /// <summary>Allocations past this many bytes fail as on a full device. 0 leaves the device's own limit.</summary>
    public long MemoryLimit { get; init; }

    /// <summary>On the emulator, a kernel that runs longer faults. Null leaves the default of a minute.</summary>
    public TimeSpan? KernelTimeLimit { get; init; }

    /// <summary>On the emulator, keeps what kernels print for <see cref="Device.TakeOutput"/>.</summary>
    public bool CaptureOutput { get; init; }

    internal static DeviceOptionsRef ToNative(DeviceOptions? options)
    {
        options ??= new();
        var native = new DeviceOptionsRef { MemoryLimit = options.MemoryLimit, CaptureOutput = options.CaptureOutput };
        if (options.KernelTimeLimit is TimeSpan limit)
        {
            native.LimitKernelTime((long)Math.Ceiling(limit.TotalMilliseconds));
        }

        return native;
    }
}
