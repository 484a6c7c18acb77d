namespace Tercet;

/// <summary>The base of every failure other than misuse, which raises .NET's own exceptions.</summary>
public class TercetException : Exception
{
    internal TercetException(string message, Exception? cause = null) : base(message, cause) { }
}

/// <summary>The device, or a library that the operation needs, is missing or did not start.</summary>
public sealed class DeviceUnavailableException : TercetException
{
    internal DeviceUnavailableException(string message, Exception? cause = null) : base(message, cause) { }
}

/// <summary>The device has too little memory, even after forgotten buffers were collected.</summary>
public sealed class OutOfDeviceMemoryException : TercetException
{
    internal OutOfDeviceMemoryException(string message) : base(message) { }
}

/// <summary>A kernel did not compile. The message holds the compiler's text.</summary>
public sealed class CompileException : TercetException
{
    internal CompileException(string message, KernelFaultRef place) : base(message) =>
        (File, Line) = (place.File, place.Line);

    /// <summary>The file of the first error; empty if it has no place.</summary>
    public string File { get; }

    /// <summary>The line of the first error; 0 if it has no place.</summary>
    public int Line { get; }
}
