using System.Collections.Concurrent;

namespace Tercet;

/// <summary>Compiled kernels, loaded on one device.</summary>
public sealed class KernelModule : IDisposable
{
    private readonly KernelModuleRef _ref;
    private readonly ConcurrentDictionary<string, Kernel> _kernels = new();

    internal KernelModule(KernelModuleRef native) => _ref = native;

    /// <summary>The names of the kernels.</summary>
    public IReadOnlyList<string> KernelNames
    {
        get
        {
            StringList names = _ref.KernelNames();
            return ListOf(names.Size(), names.At);
        }
    }

    /// <summary>Finds a kernel by name. A template instance, such as <c>scale&lt;float&gt;</c>, compiles at first use.</summary>
    public Kernel Kernel(string name) =>
        _kernels.GetOrAdd(NotNull(name), static (key, module) => new Kernel(module.Kernel(key)), _ref);

    /// <summary>A view of a <c>__constant__</c> or <c>__device__</c> variable of CUDA C++.</summary>
    public DeviceBuffer<T> Variable<T>(string name) where T : unmanaged => new(_ref.Variable(name, Element<T>.Code));

    /// <summary>Checks the arguments, queues the named kernel and returns. It allocates nothing.</summary>
    public void Launch(DeviceStream? stream, string name, Grid grid, params ReadOnlySpan<KernelArg> arguments) =>
        Kernel(name).Launch(stream, grid, arguments);

    /// <inheritdoc cref="Launch(DeviceStream?, string, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(string name, Grid grid, params ReadOnlySpan<KernelArg> arguments) =>
        Launch(null, name, grid, arguments);

    /// <inheritdoc cref="Launch(DeviceStream?, string, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(
        DeviceStream? stream, string name, Grid grid,
        in KernelArg a0 = default, in KernelArg a1 = default, in KernelArg a2 = default, in KernelArg a3 = default,
        in KernelArg a4 = default, in KernelArg a5 = default, in KernelArg a6 = default, in KernelArg a7 = default,
        in KernelArg a8 = default, in KernelArg a9 = default, in KernelArg a10 = default, in KernelArg a11 = default) =>
        Kernel(name).Launch(stream, grid, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11);

    /// <inheritdoc cref="Launch(DeviceStream?, string, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(
        string name, Grid grid,
        in KernelArg a0 = default, in KernelArg a1 = default, in KernelArg a2 = default, in KernelArg a3 = default,
        in KernelArg a4 = default, in KernelArg a5 = default, in KernelArg a6 = default, in KernelArg a7 = default,
        in KernelArg a8 = default, in KernelArg a9 = default, in KernelArg a10 = default, in KernelArg a11 = default) =>
        Kernel(name).Launch(null, grid, a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11);

    /// <summary>Unloads the code once queued work is done.</summary>
    public void Dispose()
    {
        _ref.Close();
        _kernels.Clear();
    }
}
