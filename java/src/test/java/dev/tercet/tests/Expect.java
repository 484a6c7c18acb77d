package dev.tercet.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.tercet.DeviceComplexFloats;
import dev.tercet.DeviceDoubles;
import dev.tercet.DeviceFloats;
import dev.tercet.DeviceInts;
import dev.tercet.DeviceLongs;
import org.junit.jupiter.api.function.Executable;

final class Expect {
    private Expect() {}

    static <T extends Throwable> T raises(Class<T> type, String words, Executable call) {
        T error = assertThrowsExactly(type, call);
        contains(error.getMessage(), words);
        return error;
    }

    static void refused(String words, Executable call) {
        raises(IllegalArgumentException.class, words, call);
    }

    static void closed(Executable call) {
        raises(IllegalStateException.class, "closed", call);
    }

    static void contains(String text, String words) {
        assertTrue(text.contains(words), () -> "\"" + words + "\" is not in: " + text);
    }

    static void same(int[] actual, int... expected) {
        assertArrayEquals(expected, actual);
    }

    static void same(float[] actual, float... expected) {
        assertArrayEquals(expected, actual, 0);
    }

    static void holds(DeviceInts buffer, int... expected) {
        same(buffer.download(), expected);
    }

    static void holds(DeviceLongs buffer, long... expected) {
        assertArrayEquals(expected, buffer.download());
    }

    static void holds(DeviceFloats buffer, float... expected) {
        same(buffer.download(), expected);
    }

    static void holds(DeviceComplexFloats buffer, float... expected) {
        same(buffer.download(), expected);
    }

    static void holds(DeviceDoubles buffer, double... expected) {
        assertArrayEquals(expected, buffer.download(), 0);
    }
}
