using System.Runtime.InteropServices;

namespace Tercet;

/// <summary>Names a sequence of random numbers, and a place in it.</summary>
/// <param name="Seed">Any number.</param>
/// <param name="Counter">Each value gives an independent sequence: count draws or time steps with it.</param>
/// <param name="Offset">How many elements of the sequence to skip.</param>
public readonly record struct RandomKey(ulong Seed, ulong Counter = 0, ulong Offset = 0);

/// <summary>
/// Random numbers from the Philox4x32-10 generator. An element depends on the key and its own index alone, and has the
/// same bits on every device.
/// </summary>
public static class DeviceRandom
{
    /// <summary>Fills numbers of any type with the generator's own bits.</summary>
    public static void Bits(DeviceBuffer output, RandomKey key, DeviceStream? stream = null) =>
        Native.RandomBits(output, Words(in key), stream);

    /// <summary>Fills floating-point numbers, or both parts of complex ones, from low up to but not including high.</summary>
    public static void Uniform(
        DeviceBuffer output, RandomKey key, double low = 0, double high = 1, DeviceStream? stream = null) =>
        Native.RandomUniform(output, Words(in key), low, high, stream);

    /// <summary>Fills floating-point numbers, or both parts of complex ones, with this mean and standard deviation.</summary>
    public static void Normal(
        DeviceBuffer output, RandomKey key, double mean = 0, double deviation = 1, DeviceStream? stream = null) =>
        Native.RandomNormal(output, Words(in key), mean, deviation, stream);

    private static ReadOnlySpan<long> Words(ref readonly RandomKey key) =>
        MemoryMarshal.Cast<RandomKey, long>(new ReadOnlySpan<RandomKey>(in key));
}
