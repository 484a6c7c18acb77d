using System.Diagnostics.CodeAnalysis;
using System.Runtime.ConstrainedExecution;
using System.Runtime.InteropServices;

namespace Tercet.Interop;

// The base of SWIG's proxies. The C++ object is deleted only once nothing can call it, so a Dispose that races with a
// call is safe. A critical finalizer runs after those of the user's objects, which may still dispose their handles.
internal abstract class NativeObject : CriticalFinalizerObject
{
    private nint _address;

    [SuppressMessage("Usage", "CA1816", Justification = "A borrowed object has nothing to finalize.")]
    protected NativeObject(nint address, bool owned)
    {
        _address = address;
        if (!owned || address == 0)
        {
            GC.SuppressFinalize(this);
        }
    }

    ~NativeObject()
    {
        // Zero if the constructor's arguments threw.
        if (_address != 0)
        {
            Destroy();
            _address = 0;
        }
    }

    internal HandleRef Pointer
    {
        get
        {
            ObjectDisposedException.ThrowIf(_address == 0, this);
            return new HandleRef(this, _address);
        }
    }

    protected abstract void Destroy();
}
