namespace Tercet.Tests;

internal static class Expect
{
    internal static T Raises<T>(string words, Action call) where T : Exception
    {
        T error = Assert.Throws<T>(call)!;
        Assert.That(error.Message, Does.Contain(words));
        return error;
    }

    internal static void Refused(string words, Action call) => Raises<ArgumentException>(words, call);

    internal static void Closed(Action call) => Raises<ObjectDisposedException>("closed", call);

    internal static void Same<T>(T[] actual, params T[] expected)
    {
        // NUnit's own comparison explains a difference well, but is slow on millions of elements.
        if (!actual.AsSpan().SequenceEqual(expected))
        {
            Assert.That(actual, Is.EqualTo(expected));
        }
    }

    internal static void Holds<T>(DeviceBuffer<T> buffer, params T[] expected) where T : unmanaged =>
        Same(buffer.Download(), expected);
}
