using System.Runtime.ExceptionServices;

namespace Tercet;

/// <summary>Devices of any back ends that share out blocks of work.</summary>
public sealed class DeviceGroup : IDisposable
{
    private readonly DeviceGroupRef _ref;

    /// <summary>A group of devices that are already open.</summary>
    public DeviceGroup(params Device[] devices)
    {
        Library.Load();
        Devices = [.. NotNull(devices)];
        var list = new OpenDeviceList();
        foreach (Device device in Devices)
        {
            list.Add(NotNull(device).Ref);
        }

        _ref = new DeviceGroupRef(list);
    }

    /// <summary>The members.</summary>
    public IReadOnlyList<Device> Devices { get; }

    /// <summary>
    /// Opens every device that each part of the selector names, such as "cuda,emulator". The default is TERCET_DEVICE's
    /// first choice, else every GPU once, else the emulator.
    /// </summary>
    public static DeviceGroup Open(string? selector = null, DeviceOptions? options = null)
    {
        Library.Load();
        OpenDeviceList list = DeviceGroupRef.Open(selector ?? "", DeviceOptions.ToNative(options)).Devices();
        return new DeviceGroup(ListOf(list.Size(), i => new Device(list.At(i))));
    }

    /// <summary>
    /// Calls <c>work(device index, block)</c> once for each block, on one thread per device, giving the next block to
    /// whichever device has finished its last. The first failure, or a cancellation, stops the rest and is raised here.
    /// </summary>
    public void RunBlocks(
        long count, Action<int, long> work,
        IProgress<WorkProgress>? progress = null, CancellationToken cancellationToken = default)
    {
        ArgumentNullException.ThrowIfNull(work);
        var queue = new BlockQueueRef(count);
        var gate = new object();
        long done = 0;
        ExceptionDispatchInfo? failure = null;

        Thread[] threads = ListOf(Devices.Count, i => new Thread(() => Serve(i)) { Name = "tercet-group" });
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
        failure?.Throw();

        void Serve(int index)
        {
            try
            {
                for (long block = queue.Next(Devices[index].Ref); block >= 0;)
                {
                    cancellationToken.ThrowIfCancellationRequested();
                    work(index, block);
                    block = queue.Next(Devices[index].Ref);
                    lock (gate)
                    {
                        progress?.Report(new WorkProgress(++done, count));
                    }
                }
            }
            catch (Exception error)
            {
                Interlocked.CompareExchange(ref failure, ExceptionDispatchInfo.Capture(error), null);
                queue.Stop();
            }
        }
    }

    /// <summary>Closes every member.</summary>
    public void Dispose() => _ref.Close();
}
