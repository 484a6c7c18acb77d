using System.Runtime.CompilerServices;

namespace Tercet;

/// <summary>One kernel of a module.</summary>
public sealed class Kernel
{
    private const int GridWords = 8;
    private const int StackWords = 128;
    private readonly KernelRef _ref;

    internal Kernel(KernelRef native) => _ref = native;

    /// <summary>Its declaration, such as <c>scale(global float* x, float a)</c>.</summary>
    public string Signature => _ref.Signature();

    /// <summary>Checks the arguments against the signature, queues the kernel and returns. It allocates nothing.</summary>
    [SkipLocalsInit]
    public void Launch(DeviceStream? stream, Grid grid, params ReadOnlySpan<KernelArg> arguments)
    {
        while (arguments is [.., { IsGiven: false }])
        {
            arguments = arguments[..^1];
        }

        int length = MessageLength(arguments);
        Span<long> message = length <= StackWords ? stackalloc long[StackWords] : new long[length];
        WriteMessage(message, grid, arguments);
        Native.Launch(_ref, stream, message[..length]);
        foreach (ref readonly KernelArg argument in arguments)
        {
            argument.KeepAlive();
        }
    }

    /// <inheritdoc cref="Launch(DeviceStream?, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(Grid grid, params ReadOnlySpan<KernelArg> arguments) => Launch(null, grid, arguments);

    // C# 12 has no params spans, so these two take its first twelve arguments.

    /// <inheritdoc cref="Launch(DeviceStream?, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(
        DeviceStream? stream, Grid grid,
        KernelArg a0 = default, KernelArg a1 = default, KernelArg a2 = default, KernelArg a3 = default,
        KernelArg a4 = default, KernelArg a5 = default, KernelArg a6 = default, KernelArg a7 = default,
        KernelArg a8 = default, KernelArg a9 = default, KernelArg a10 = default, KernelArg a11 = default) =>
        Launch(stream, grid, [a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11]);

    /// <inheritdoc cref="Launch(DeviceStream?, Grid, ReadOnlySpan{KernelArg})"/>
    public void Launch(
        Grid grid,
        KernelArg a0 = default, KernelArg a1 = default, KernelArg a2 = default, KernelArg a3 = default,
        KernelArg a4 = default, KernelArg a5 = default, KernelArg a6 = default, KernelArg a7 = default,
        KernelArg a8 = default, KernelArg a9 = default, KernelArg a10 = default, KernelArg a11 = default) =>
        Launch(null, grid, [a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11]);

    internal static int MessageLength(ReadOnlySpan<KernelArg> arguments)
    {
        int length = GridWords;
        foreach (ref readonly KernelArg argument in arguments)
        {
            length += argument.Words;
        }

        return length;
    }

    // The layout is that of tercet::glue::launch.
    internal static void WriteMessage(Span<long> message, in Grid grid, ReadOnlySpan<KernelArg> arguments)
    {
        (message[0], message[1], message[2]) = grid.Size;
        (message[3], message[4], message[5]) = grid.Block.GetValueOrDefault();
        message[6] = (grid.CountsBlocks ? 1 : 0) + (grid.Block.HasValue ? 2 : 0);
        message[7] = grid.DynamicSharedBytes;
        int length = GridWords;
        foreach (ref readonly KernelArg argument in arguments)
        {
            length += argument.WriteTo(message[length..]);
        }
    }
}
