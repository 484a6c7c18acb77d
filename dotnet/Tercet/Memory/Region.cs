namespace Tercet;

/// <summary>A box of elements to copy between two arrays of the same rank, 1 to 3.</summary>
public sealed class Region
{
    /// <summary>All three are slowest axis first. An origin that is left out is the first element.</summary>
    public Region(
        ReadOnlySpan<long> extent, ReadOnlySpan<long> sourceOrigin = default, ReadOnlySpan<long> destinationOrigin = default)
    {
        Library.Load();
        Ref = new RegionRef(extent, sourceOrigin, destinationOrigin);
    }

    internal RegionRef Ref { get; }
}
