using System.Runtime.InteropServices;
using System.Text;

namespace Tercet.Interop;

// tercet::glue::FailureKind.
internal enum FailureKind
{
    InvalidArgument,
    Closed,
    InvalidState,
    OutOfHostMemory,
    OutOfDeviceMemory,
    DeviceUnavailable,
    Compile,
    KernelFault,
    File,
    Other,
}

// What the glue asks of the runtime.
internal static unsafe class Callbacks
{
    [ThreadStatic]
    private static Exception? t_pending;

    internal static bool HasFailure => t_pending is not null;

    internal static Exception TakeFailure()
    {
        Exception pending = t_pending!;
        t_pending = null;
        return pending;
    }

    internal static nint Retain(object target) => GCHandle.ToIntPtr(GCHandle.Alloc(target));

    internal static void Connect() => Native.Connect(
        (nint)(delegate* unmanaged<nint, void>)&Raise,
        (nint)(delegate* unmanaged<void>)&CollectGarbage,
        (nint)(delegate* unmanaged<nint, nint, void>)&Complete,
        (nint)(delegate* unmanaged<nint, int, byte*, int, void>)&Log,
        (nint)(delegate* unmanaged<nint, void>)&Release);

    [UnmanagedCallersOnly]
    private static void Raise(nint failure) => t_pending = ToException(failure);

    [UnmanagedCallersOnly]
    private static void CollectGarbage()
    {
        GC.Collect();
        try
        {
            GC.WaitForPendingFinalizers();
        }
        catch (ThreadInterruptedException)
        {
            Thread.CurrentThread.Interrupt(); // No exception may cross native frames: leave it for the next wait.
        }
    }

    [UnmanagedCallersOnly]
    private static void Complete(nint handle, nint failure)
    {
        var waiter = (TaskCompletionSource)GCHandle.FromIntPtr(handle).Target!;
        _ = failure == 0 ? waiter.TrySetResult() : waiter.TrySetException(ToException(failure));
    }

    [UnmanagedCallersOnly]
    private static void Log(nint handle, int level, byte* text, int bytes)
    {
        try
        {
            var handler = (Action<LogSeverity, string>)GCHandle.FromIntPtr(handle).Target!;
            handler(LogSeverity.Debug + level, Encoding.UTF8.GetString(text, bytes));
        }
        catch (Exception)
        {
            // No exception may cross native frames, and a broken logger must not fail the work.
        }
    }

    [UnmanagedCallersOnly]
    private static void Release(nint handle) => GCHandle.FromIntPtr(handle).Free();

    private static Exception ToException(nint address)
    {
        try
        {
            var failure = new FailureRef(address, owned: false);
            string message = failure.Message;
            return failure.Kind switch
            {
                FailureKind.InvalidArgument => new ArgumentException(message),
                FailureKind.Closed => new ObjectDisposedException(null, message),
                FailureKind.InvalidState => new InvalidOperationException(message),
                FailureKind.OutOfHostMemory => new InsufficientMemoryException(message),
                FailureKind.OutOfDeviceMemory => new OutOfDeviceMemoryException(message),
                FailureKind.DeviceUnavailable => new DeviceUnavailableException(message),
                FailureKind.Compile => new CompileException(message, failure.Fault),
                FailureKind.KernelFault => new KernelFaultException(message, failure.Fault),
                FailureKind.File => new FileException(message),
                _ => new TercetException(message),
            };
        }
        catch (OutOfMemoryException error)
        {
            return error;
        }
    }
}
