package dev.tercet;

/**
 * Random numbers from the Philox4x32-10 generator. An element depends on the key and its own index alone, and has the
 * same bits on every device.
 */
public final class DeviceRandom {
    private DeviceRandom() {}

    /** Fills numbers of any type with the generator's own bits. */
    public static void bits(DeviceBuffer output, RandomKey key) {
        bits(output, key, null);
    }

    /** The same on a stream. */
    public static void bits(DeviceBuffer output, RandomKey key, DeviceStream stream) {
        Native.randomBits(output, key.words(), stream);
    }

    /** Fills floating-point numbers, or both parts of complex ones, from 0 up to but not including 1. */
    public static void uniform(DeviceBuffer output, RandomKey key) {
        uniform(output, key, 0, 1, null);
    }

    /** The same from {@code low} up to but not including {@code high}. */
    public static void uniform(DeviceBuffer output, RandomKey key, double low, double high) {
        uniform(output, key, low, high, null);
    }

    /** The same on a stream. */
    public static void uniform(DeviceBuffer output, RandomKey key, double low, double high, DeviceStream stream) {
        Native.randomUniform(output, key.words(), low, high, stream);
    }

    /** Fills floating-point numbers, or both parts of complex ones, from the standard normal distribution. */
    public static void normal(DeviceBuffer output, RandomKey key) {
        normal(output, key, 0, 1, null);
    }

    /** The same with this mean and standard deviation. */
    public static void normal(DeviceBuffer output, RandomKey key, double mean, double deviation) {
        normal(output, key, mean, deviation, null);
    }

    /** The same on a stream. */
    public static void normal(DeviceBuffer output, RandomKey key, double mean, double deviation, DeviceStream stream) {
        Native.randomNormal(output, key.words(), mean, deviation, stream);
    }
}
