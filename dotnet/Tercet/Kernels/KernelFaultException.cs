namespace Tercet;

/// <summary>What a kernel did wrong.</summary>
public enum FaultKind
{
    /// <summary>Reported by a GPU driver, which gives no detail.</summary>
    Device,

    /// <summary>A read outside a view or an array.</summary>
    OutOfBoundsRead,

    /// <summary>A write outside a view or an array.</summary>
    OutOfBoundsWrite,

    /// <summary>An access through a null pointer.</summary>
    NullPointer,

    /// <summary>An access through a pointer to nothing that the kernel was given.</summary>
    WildPointer,

    /// <summary>An access at an address that does not suit its type.</summary>
    MisalignedPointer,

    /// <summary>An integer division by zero.</summary>
    DivisionByZero,

    /// <summary>A thread ran out of stack.</summary>
    StackOverflow,

    /// <summary>Threads of one block waited at different barriers.</summary>
    BarrierDivergence,

    /// <summary>The kernel ran past <see cref="DeviceOptions.KernelTimeLimit"/>.</summary>
    Timeout,

    /// <summary>A failed assert, or a trap.</summary>
    Assertion,

    /// <summary>Two threads touched the same bytes in no set order, and one of them wrote.</summary>
    DataRace,

    /// <summary>A read of memory that nothing wrote.</summary>
    UninitializedRead,

    /// <summary>Two streams touched the same bytes with no event between them.</summary>
    StreamRace,
}

/// <summary>A kernel went wrong. A property that does not apply is empty, or -1.</summary>
public sealed class KernelFaultException : TercetException
{
    internal KernelFaultException(string message, KernelFaultRef fault) : base(message)
    {
        (Kind, Kernel, File, Line) = (fault.Kind, fault.Kernel, fault.File, fault.Line);
        (Block, Thread) = (Dim3.Of(fault.Block), Dim3.Of(fault.Thread));
        (Parameter, Index, Length) = (fault.Parameter, fault.Index, fault.Length);
        (OtherFile, OtherLine) = (fault.OtherFile, fault.OtherLine);
    }

    /// <summary>What it did.</summary>
    public FaultKind Kind { get; }

    /// <summary>The kernel's name.</summary>
    public string Kernel { get; }

    /// <summary>The source file.</summary>
    public string File { get; }

    /// <summary>The line in <see cref="File"/>.</summary>
    public int Line { get; }

    /// <summary>The block that did it.</summary>
    public Dim3 Block { get; }

    /// <summary>The thread within that block.</summary>
    public Dim3 Thread { get; }

    /// <summary>The parameter or array that was accessed.</summary>
    public string Parameter { get; }

    /// <summary>Where, in elements of <see cref="Parameter"/>.</summary>
    public long Index { get; }

    /// <summary>The length of <see cref="Parameter"/> in elements.</summary>
    public long Length { get; }

    /// <summary>The file of a race's other access, or of the other barrier.</summary>
    public string OtherFile { get; }

    /// <summary>The line in <see cref="OtherFile"/>.</summary>
    public int OtherLine { get; }
}
