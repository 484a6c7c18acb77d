using System.Runtime.InteropServices;

namespace Tercet.Tests;

internal static class Data
{
    internal static T[] Counting<T>(int count, int first = 0) where T : INumberBase<T> =>
        [.. Enumerable.Range(first, count).Select(T.CreateTruncating)];

    internal static T[] Repeated<T>(int count, T value) => [.. Enumerable.Repeat(value, count)];

    /// <summary>Real or complex numbers with parts uniform in [-1, 1), the same for the same seed.</summary>
    internal static T[] Noise<T>(long count, int seed = 1) where T : unmanaged
    {
        var random = new Random(seed);
        var values = new T[count];
        if (default(T) is float or ComplexF)
        {
            Fill(MemoryMarshal.Cast<T, float>(values.AsSpan()), () => 2 * random.NextSingle() - 1);
        }
        else
        {
            Fill(MemoryMarshal.Cast<T, double>(values.AsSpan()), () => 2 * random.NextDouble() - 1);
        }

        return values;
    }

    internal static Complex[] Widen<T>(T[] values) => Array.ConvertAll(values, value => value switch
    {
        float real => real,
        double real => real,
        ComplexF pair => pair,
        _ => (Complex)(object)value!,
    });

    internal static long Product(long[] lengths) => lengths.Aggregate(1L, (product, length) => product * length);

    /// <summary>Runs each on a thread of its own, and raises what they raise.</summary>
    internal static Task OnThreads(int count, Action<int> work) => Task.WhenAll(
        Enumerable.Range(0, count).Select(i => Task.Factory.StartNew(() => work(i), TaskCreationOptions.LongRunning)));

    private static void Fill<T>(Span<T> parts, Func<T> next)
    {
        foreach (ref T part in parts)
        {
            part = next();
        }
    }
}

/// <summary>Unlike <see cref="Progress{T}"/>, it reports at once.</summary>
internal sealed class Listener(Action<WorkProgress> report) : IProgress<WorkProgress>
{
    public void Report(WorkProgress value) => report(value);
}

internal sealed class TemporaryFolder : IDisposable
{
    internal string Root { get; } = Directory.CreateTempSubdirectory("tercet-test-").FullName;

    public void Dispose() => Directory.Delete(Root, recursive: true);

    /// <summary>Returns the file's path.</summary>
    internal string Write(string relative, string contents)
    {
        string path = Path.Combine(Root, relative);
        Directory.CreateDirectory(Path.GetDirectoryName(path)!);
        File.WriteAllText(path, contents);
        return path;
    }
}
