using System.Runtime.CompilerServices;

namespace Tercet;

// Writes the array that tercet::glue::launch reads. It holds only the addresses of its buffers, so the caller keeps
// the arguments alive until the call is over.
internal ref struct LaunchMessage
{
    // Room on the stack for all but the longest.
    internal const int UsualWords = 128;

    private const int GridWords = 8;
    private Span<long> _words;
    private int _length = GridWords;

    internal LaunchMessage(Span<long> room, in Grid grid, scoped ReadOnlySpan<KernelArg> arguments = default)
    {
        _words = room;
        (room[0], room[1], room[2]) = grid.Size;
        (room[3], room[4], room[5]) = grid.Block.GetValueOrDefault();
        room[6] = (grid.CountsBlocks ? 1 : 0) + (grid.Block.HasValue ? 2 : 0);
        room[7] = grid.DynamicSharedBytes;
        foreach (ref readonly KernelArg argument in arguments)
        {
            Add(argument);
        }
    }

    internal readonly ReadOnlySpan<long> Words => _words[.._length];

    internal static void KeepAlive(ReadOnlySpan<KernelArg> arguments)
    {
        foreach (ref readonly KernelArg argument in arguments)
        {
            argument.KeepAlive();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Add(scoped in KernelArg argument)
    {
        if (argument.IsGiven)
        {
            Append(argument);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal void Add(scoped in KernelArg a, scoped in KernelArg b, scoped in KernelArg c, scoped in KernelArg d)
    {
        Add(a);
        Add(b);
        Add(c);
        Add(d);
    }

    private void Append(scoped in KernelArg argument)
    {
        int end = _length + argument.Words;
        if (end > _words.Length)
        {
            long[] larger = new long[2 * end];
            _words.CopyTo(larger);
            _words = larger;
        }

        argument.WriteTo(_words[_length..end]);
        _length = end;
    }
}
