using System.Runtime.CompilerServices;

namespace Tercet.Interop;

internal static class Arguments
{
    internal static T NotNull<T>(T value, [CallerArgumentExpression(nameof(value))] string? name = null) where T : class
    {
        ArgumentNullException.ThrowIfNull(value, name);
        return value;
    }

    // C# lets any number pass for an enum, and the glue would narrow it.
    internal static T Defined<T>(T value, [CallerArgumentExpression(nameof(value))] string? name = null) where T : struct, Enum =>
        Enum.IsDefined(value)
            ? value
            : throw new ArgumentOutOfRangeException(name, value, $"Give one of {string.Join(", ", Enum.GetNames<T>())}.");

    internal static T[] ListOf<T>(int count, Func<int, T> at) => [.. Enumerable.Range(0, count).Select(at)];
}
