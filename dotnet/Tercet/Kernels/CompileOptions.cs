namespace Tercet;

/// <summary>Macros, headers and template instances for a compilation. Each method changes and returns this object.</summary>
public sealed class CompileOptions
{
    private readonly List<Action<CompileOptionsRef>> _settings = [];

    /// <summary>What errors call a source that was given as a string.</summary>
    public string? Name { get; set; }

    /// <summary>Defines a macro as one line of text.</summary>
    public CompileOptions Define(string macro, string text = "1")
    {
        ArgumentNullException.ThrowIfNull(macro);
        ArgumentNullException.ThrowIfNull(text);
        return With(native => native.Define(macro, text));
    }

    /// <summary>Defines a macro as a literal of exactly this type and value, whatever the culture.</summary>
    public CompileOptions Define(string macro, long value)
    {
        ArgumentNullException.ThrowIfNull(macro);
        return With(native => native.DefineInteger(macro, value));
    }

    /// <inheritdoc cref="Define(string, long)"/>
    public CompileOptions Define(string macro, float value)
    {
        ArgumentNullException.ThrowIfNull(macro);
        return With(native => native.Define(macro, value));
    }

    /// <inheritdoc cref="Define(string, long)"/>
    public CompileOptions Define(string macro, double value)
    {
        ArgumentNullException.ThrowIfNull(macro);
        return With(native => native.Define(macro, value));
    }

    /// <summary>Adds a folder to search after the including file's own.</summary>
    public CompileOptions IncludeDirectory(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        return With(native => native.IncludeDirectory(path));
    }

    /// <summary>Adds a file that is held in memory. It hides one on disk at the same path.</summary>
    public CompileOptions Header(string path, string text)
    {
        ArgumentNullException.ThrowIfNull(path);
        ArgumentNullException.ThrowIfNull(text);
        return With(native => native.Header(path, text));
    }

    /// <summary>Instantiates a CUDA C++ kernel template, such as <c>scale&lt;float&gt;</c>.</summary>
    public CompileOptions Instantiate(string kernel)
    {
        ArgumentNullException.ThrowIfNull(kernel);
        return With(native => native.Instantiate(kernel));
    }

    // Each compilation gets its own native copy, which no other thread can change under it.
    internal static CompileOptionsRef ToNative(CompileOptions? options)
    {
        var native = new CompileOptionsRef();
        native.NameSource(options?.Name ?? "");
        options?._settings.ForEach(apply => apply(native));
        return native;
    }

    private CompileOptions With(Action<CompileOptionsRef> setting)
    {
        _settings.Add(setting);
        return this;
    }
}
