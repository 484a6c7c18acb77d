using System.Diagnostics.CodeAnalysis;

namespace Tercet;

/// <summary>A queue of work that runs in order. As an argument, null stands for the device's default stream.</summary>
[SuppressMessage("Naming", "CA1711", Justification = "This is what GPU programmers call it.")]
public sealed class DeviceStream : IDisposable
{
    internal DeviceStream(StreamRef native) => Ref = native;

    /// <summary>The <c>CUstream</c> or <c>cl_command_queue</c>; 0 on the emulator.</summary>
    public nint NativeHandle => Ref.NativeHandle();

    internal StreamRef Ref { get; }

    /// <summary>Marks the end of the work queued so far.</summary>
    public DeviceEvent Record() => new(Ref.Record());

    /// <summary>Makes later work on this stream wait. An event of another device is waited for on the host.</summary>
    public void Wait(DeviceEvent point) => Ref.Wait(NotNull(point));

    /// <summary>Waits for the work queued so far, and raises a kernel's fault if there was one.</summary>
    public void Synchronize() => Ref.Synchronize();

    /// <summary>Completes with the work queued so far. Cancelling ends the wait, not the work.</summary>
    public Task SynchronizeAsync(CancellationToken cancellationToken = default)
    {
        using DeviceEvent end = Record();
        return end.SynchronizeAsync(cancellationToken);
    }

    /// <summary>Closes the stream; queued work still runs. The default stream ignores this.</summary>
    public void Dispose() => Ref.Close();
}
