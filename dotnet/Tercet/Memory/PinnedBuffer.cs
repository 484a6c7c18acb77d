using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Tercet;

/// <summary>Page-locked host memory, which a device copies to and from without the host's help.</summary>
[SuppressMessage("Usage", "CA1816", Justification = "No subclass has a finalizer.")]
public abstract class PinnedBuffer : IDisposable
{
    private protected PinnedBuffer(AnyPinnedBufferRef native) => Ref = native;

    internal AnyPinnedBufferRef Ref { get; }

    /// <summary>Unpins the pages once queued copies are done. Spans of them stay valid.</summary>
    public void Dispose() => Ref.Close();

    [StructLayout(LayoutKind.Sequential, Size = Bytes)]
    private protected struct Page
    {
        internal const int Bytes = 4096;
    }
}

/// <summary>Page-locked host memory of <typeparamref name="T"/>.</summary>
public sealed class PinnedBuffer<T> : PinnedBuffer where T : unmanaged
{
    private PinnedBuffer(AnyPinnedBufferRef native, Memory<T> memory) : base(native) => Memory = memory;

    /// <summary>The number of elements.</summary>
    public int Length => Memory.Length;

    /// <summary>The elements, valid for as long as they are reachable, even after disposal.</summary>
    public Memory<T> Memory { get; }

    /// <inheritdoc cref="Memory"/>
    public Span<T> Span => Memory.Span;

    /// <summary>A view of <paramref name="count"/> elements from <paramref name="offset"/> on.</summary>
    public PinnedBuffer<T> Slice(int offset, int count) => new(Ref.Slice(offset, count), Memory.Slice(offset, count));

    internal static PinnedBuffer<T> Allocate(DeviceRef device, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        var pages = new Pages(count);
        return new(device.PinPages(Element<T>.Code, count, HostSpan.Of<T>(pages.GetSpan()), pages), pages.Memory);
    }

    // Whole pages inside an array that never moves. A span points into the array, and so keeps it alive.
    private sealed unsafe class Pages : MemoryManager<T>
    {
        private readonly Page[] _array;
        private readonly nint _skipped;
        private readonly int _count;

        internal Pages(int count)
        {
            _array = GC.AllocateArray<Page>(checked((int)((long)count * sizeof(T) / Page.Bytes + 2)), pinned: true);
            _skipped = -(nint)Unsafe.AsPointer(ref _array[0]) & (Page.Bytes - 1);
            _count = count;
        }

        private ref T First => ref Unsafe.As<Page, T>(ref Unsafe.AddByteOffset(ref _array[0], _skipped));

        public override Span<T> GetSpan() => MemoryMarshal.CreateSpan(ref First, _count);

        public override MemoryHandle Pin(int elementIndex = 0) =>
            new(Unsafe.AsPointer(ref Unsafe.Add(ref First, elementIndex)), default, this);

        public override void Unpin() { }

        protected override void Dispose(bool disposing) { }
    }
}
