namespace Tercet;

/// <summary>
/// Launches, device copies, fills, FFTs and BLAS calls, recorded once and replayed with one call. It keeps the buffers,
/// modules and plans that it uses alive, and the values of its arguments as they were.
/// </summary>
public sealed class Recording : IDisposable
{
    private readonly RecordingRef _ref;

    internal Recording(RecordingRef native) => (_ref, Stream) = (native, new DeviceStream(native.Stream()));

    /// <summary>Work queued here is recorded and not run. Whatever would wait for it is an error.</summary>
    public DeviceStream Stream { get; }

    /// <summary>Ends the recording; its stream is then closed.</summary>
    public void Finish() => _ref.Finish();

    /// <summary>Queues the recorded work.</summary>
    public void Replay(DeviceStream? stream = null) => _ref.Replay(stream);

    /// <summary>Lets go of what the recording holds, once queued replays are done.</summary>
    public void Dispose() => _ref.Close();
}
