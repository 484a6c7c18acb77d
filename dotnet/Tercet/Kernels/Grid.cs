namespace Tercet;

/// <summary>Three sizes or indices, fastest axis first.</summary>
/// <param name="X">The fastest axis.</param>
/// <param name="Y">The next.</param>
/// <param name="Z">The slowest.</param>
public readonly record struct Dim3(long X, long Y, long Z)
{
    internal static Dim3 Of(long[] values) => new(values[0], values[1], values[2]);
}

/// <summary>How many work-items a launch runs. The launch checks it.</summary>
public readonly record struct Grid
{
    /// <summary>The number of work-items, or of blocks.</summary>
    public Dim3 Size { get; private init; }

    /// <summary>Whether <see cref="Size"/> is in blocks.</summary>
    public bool CountsBlocks { get; private init; }

    /// <summary>The size of a block, if it was stated.</summary>
    public Dim3? Block { get; private init; }

    /// <summary>What <see cref="SharedBytes"/> was given.</summary>
    public long DynamicSharedBytes { get; private init; }

    /// <summary>Exactly this many work-items. The library picks the block size unless <see cref="Threads"/> does.</summary>
    public static Grid Items(long x, long y = 1, long z = 1) => new() { Size = new Dim3(x, y, z) };

    /// <summary>This many blocks; <see cref="Threads"/> must follow.</summary>
    public static Grid Blocks(long x, long y = 1, long z = 1) => Items(x, y, z) with { CountsBlocks = true };

    /// <summary>One work-item per element: x is the last axis, y the one before, and z all the others together.</summary>
    public static Grid Over(DeviceBuffer buffer)
    {
        ReadOnlySpan<long> shape = NotNull(buffer).Shape;
        long z = 1;
        for (int axis = 0; axis < shape.Length - 2; axis++)
        {
            z *= shape[axis];
        }

        return Items(shape.Length > 0 ? shape[^1] : 1, shape.Length > 1 ? shape[^2] : 1, z);
    }

    /// <summary>The same grid with blocks of this size.</summary>
    public Grid Threads(long x, long y = 1, long z = 1) => this with { Block = new Dim3(x, y, z) };

    /// <summary>The size of <c>extern __shared__</c>, or of an OpenCL C kernel's one <c>local</c> pointer.</summary>
    public Grid SharedBytes(long bytes) => this with { DynamicSharedBytes = bytes };
}
