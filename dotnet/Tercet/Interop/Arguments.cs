using System.Runtime.CompilerServices;

namespace Tercet.Interop;

internal static class Arguments
{
    internal static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string? name = null) where T : class
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return value;
    }

    internal static T[] ListOf<T>(int count, Func<int, T> at) => [.. Enumerable.Range(0, count).Select(at)];
}
