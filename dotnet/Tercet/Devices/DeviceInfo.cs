namespace Tercet;

/// <summary>The kinds of device.</summary>
public enum Backend
{
    /// <summary>NVIDIA's driver.</summary>
    Cuda,

    /// <summary>Any OpenCL driver.</summary>
    OpenCL,

    /// <summary>The CPU, with checks that find a kernel's bugs.</summary>
    Emulator,
}

/// <summary>A device's name and limits.</summary>
/// <param name="Id">What <see cref="Device.Open"/> takes: "cuda:0", "opencl:1", "emulator:strict".</param>
/// <param name="Name">The maker's name for it.</param>
/// <param name="Backend">How it is reached.</param>
/// <param name="Driver">The driver's name and version.</param>
/// <param name="IsGpu">Whether it is a real GPU.</param>
/// <param name="HasDoubles">Whether it has double precision.</param>
/// <param name="MemoryBytes">All its memory.</param>
/// <param name="MaxAllocationBytes">The largest buffer.</param>
/// <param name="ComputeUnits">Multiprocessors or cores.</param>
/// <param name="MaxThreadsPerBlock">The largest block, in all.</param>
/// <param name="MaxSharedBytes">The most shared memory for one block.</param>
/// <param name="MaxBlock">The largest block on each axis.</param>
/// <param name="MaxGrid">The largest grid on each axis, in blocks.</param>
public sealed record DeviceInfo(
    string Id, string Name, Backend Backend, string Driver, bool IsGpu, bool HasDoubles, long MemoryBytes,
    long MaxAllocationBytes, long ComputeUnits, long MaxThreadsPerBlock, long MaxSharedBytes, Dim3 MaxBlock, Dim3 MaxGrid)
{
    internal static DeviceInfo Of(DeviceInfoRef info) => new(
        info.Id, info.Name, info.Backend, info.Driver, info.IsGpu, info.HasDoubles, info.MemoryBytes,
        info.MaxAllocationBytes, info.ComputeUnits, info.MaxThreadsPerBlock, info.MaxSharedBytes,
        Dim3.Of(info.MaxBlock), Dim3.Of(info.MaxGrid));
}

/// <summary>A back end that has no device.</summary>
/// <param name="Backend">Which one.</param>
/// <param name="Reason">The cause, and what to do about it.</param>
public sealed record MissingBackend(Backend Backend, string Reason);

/// <summary>What this machine has.</summary>
/// <param name="Devices">Every device.</param>
/// <param name="Missing">Every back end that has none.</param>
public sealed record DeviceList(IReadOnlyList<DeviceInfo> Devices, IReadOnlyList<MissingBackend> Missing)
{
    internal static DeviceList Of(DeviceListRef list)
    {
        (DeviceInfoList devices, MissingBackendList missing) = (list.Devices, list.Missing);
        return new(
            ListOf(devices.Size(), i => DeviceInfo.Of(devices.At(i))),
            ListOf(missing.Size(), i => new MissingBackend(missing.At(i).Backend, missing.At(i).Reason)));
    }
}

/// <summary>The memory that an open device holds.</summary>
/// <param name="InUseBytes">In buffers that are still open.</param>
/// <param name="ReservedBytes">Held from the driver, including what the pool keeps for reuse.</param>
/// <param name="StagingBytes">Pinned host memory for copies of ordinary arrays.</param>
public readonly record struct MemoryUsage(long InUseBytes, long ReservedBytes, long StagingBytes);

/// <summary>The driver's own handles.</summary>
/// <param name="Device">A <c>CUdevice</c> or a <c>cl_device_id</c>.</param>
/// <param name="Context">The primary <c>CUcontext</c>, or the <c>cl_context</c>.</param>
public readonly record struct NativeDevice(nint Device, nint Context);
