using System.Runtime.InteropServices;

/// <summary>The rows, the vendors' plain calls, the clock and the table: see baseline/bench.h.</summary>
internal static partial class Baseline
{
    private const string Library = "tercet_baseline";

    internal static string Device => Marshal.PtrToStringUTF8(DeviceName())!;

    internal static string? Next() => Marshal.PtrToStringUTF8(NextName());

    [LibraryImport(Library, EntryPoint = "bench_start", StringMarshalling = StringMarshalling.Utf8)]
    internal static partial void Start(string language, string filter);

    [LibraryImport(Library, EntryPoint = "bench_size")]
    internal static partial long Size();

    [LibraryImport(Library, EntryPoint = "bench_offset")]
    internal static partial long Offset();

    [LibraryImport(Library, EntryPoint = "bench_repeats")]
    internal static partial int Repeats();

    [LibraryImport(Library, EntryPoint = "bench_again")]
    [return: MarshalAs(UnmanagedType.Bool)]
    internal static partial bool Again();

    [LibraryImport(Library, EntryPoint = "bench_finish")]
    internal static partial int Finish();

    [LibraryImport(Library, EntryPoint = "bench_next")]
    private static partial nint NextName();

    [LibraryImport(Library, EntryPoint = "bench_device")]
    private static partial nint DeviceName();
}
