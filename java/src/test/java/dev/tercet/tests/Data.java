package dev.tercet.tests;

import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;

import dev.tercet.Device;
import dev.tercet.ElementType;
import dev.tercet.TypedBuffer;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

final class Data {
    private Data() {}

    static int[] counting(int count, int first) {
        return IntStream.range(first, first + count).toArray();
    }

    static int[] counting(int count) {
        return counting(count, 0);
    }

    static int[] repeated(int count, int value) {
        return IntStream.generate(() -> value).limit(count).toArray();
    }

    /** Uniform in [-1, 1), the same for the same seed, and exact as floats. */
    static double[] noise(long count, int seed) {
        return new Random(seed).doubles(count, -1, 1).map(value -> (float) value).toArray();
    }

    static float[] narrow(double[] values) {
        float[] result = new float[values.length];
        for (int i = 0; i < values.length; i++) {
            result[i] = (float) values[i];
        }
        return result;
    }

    static double[] widen(Object array) {
        return IntStream.range(0, Array.getLength(array)).mapToDouble(i -> Array.getDouble(array, i)).toArray();
    }

    /** Uploads the numbers as any of the four floating types. */
    static TypedBuffer<?, ?, ?> uploadAs(Device gpu, ElementType<? extends TypedBuffer<?, ?, ?>> type, double[] parts) {
        boolean single = type == FLOAT32 || type == COMPLEX64;
        return (single ? gpu.upload(narrow(parts)) : gpu.upload(parts)).cast(type);
    }

    /** Runs each on a thread of its own. */
    static CompletableFuture<Void> onThreads(int count, IntConsumer work) {
        return CompletableFuture.allOf(IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.runAsync(() -> work.accept(i), task -> new Thread(task).start()))
                .toArray(CompletableFuture<?>[]::new));
    }

    static Path write(Path file, String contents) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, contents);
    }
}
