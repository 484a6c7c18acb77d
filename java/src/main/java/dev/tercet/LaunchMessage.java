package dev.tercet;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes the array that tercet::glue::launch reads. */
final class LaunchMessage {
    // tercet::KernelArg::Kind.
    private static final int NULL = 0;
    private static final int BUFFER = 1;
    private static final int SIGNED = 2;
    private static final int UNSIGNED = 3;
    private static final int FLOATING = 4;
    private static final int BYTES = 5;
    private static final int LOCAL = 6;

    private static final int GRID_WORDS = 8;
    private static final int ARGUMENT_WORDS = 3;
    private static final byte[] NO_NAME = {};

    private long[] words;
    private int next = GRID_WORDS;

    private LaunchMessage(Grid grid, int argumentCount) {
        words = new long[GRID_WORDS + ARGUMENT_WORDS * argumentCount];
        put(0, grid.size());
        if (grid.block() != null) {
            put(3, grid.block());
        }
        words[6] = (grid.countsBlocks() ? 1 : 0) + (grid.block() != null ? 2 : 0);
        words[7] = grid.dynamicSharedBytes();
    }

    static long[] of(Grid grid, Object[] arguments) {
        LaunchMessage message = new LaunchMessage(grid, arguments.length);
        for (Object argument : arguments) {
            if (argument instanceof NamedArg named) {
                message.add(named.name().getBytes(StandardCharsets.UTF_8), named.value());
            } else {
                message.add(NO_NAME, argument);
            }
        }
        return message.words;
    }

    private void add(byte[] name, Object value) {
        if (value instanceof DeviceBuffer buffer) {
            add(name, BUFFER, 0, AnyBufferRef.getCPtr(buffer.ref));
        } else if (value instanceof Integer number) {
            add(name, SIGNED, Integer.BYTES, number);
        } else if (value instanceof Float number) {
            add(name, FLOATING, Float.BYTES, Double.doubleToRawLongBits(number));
        } else if (value instanceof Long number) {
            add(name, SIGNED, Long.BYTES, number);
        } else if (value instanceof Double number) {
            add(name, FLOATING, Double.BYTES, Double.doubleToRawLongBits(number));
        } else {
            addRare(name, value);
        }
    }

    private void addRare(byte[] name, Object value) {
        if (value == null) {
            add(name, NULL, 0, 0);
        } else if (value instanceof Short number) {
            add(name, SIGNED, Short.BYTES, number);
        } else if (value instanceof Byte number) {
            add(name, SIGNED, Byte.BYTES, number);
        } else if (value instanceof Character number) {
            add(name, UNSIGNED, Character.BYTES, number);
        } else if (value instanceof Boolean flag) {
            add(name, UNSIGNED, 1, flag ? 1 : 0);
        } else if (value instanceof LocalMemory local) {
            add(name, LOCAL, local.bytes(), 0);
        } else if (value instanceof Complex number) {
            addRare(name, Struct.builder().addDouble(number.real(), number.imaginary()).build());
        } else if (value instanceof Struct struct) {
            start(name, BYTES, struct.size());
            words = Arrays.copyOf(words, words.length - 1); // Its bytes take the place of the one word of a value.
            append(struct.bytes);
        } else {
            throw new IllegalArgumentException("launch: a " + value.getClass().getSimpleName()
                    + " cannot be an argument; upload an array, or pass a Struct by value");
        }
    }

    private void add(byte[] name, int kind, long size, long value) {
        start(name, kind, size);
        words[next++] = value;
    }

    private void start(byte[] name, int kind, long size) {
        words[next++] = kind | (long) name.length << 8;
        words[next++] = size;
        if (name.length > 0) {
            append(name);
        }
    }

    private void append(byte[] bytes) {
        int count = (bytes.length + 7) / 8;
        words = Arrays.copyOf(words, words.length + count);
        for (int i = 0; i < bytes.length; i++) {
            words[next + i / 8] |= (bytes[i] & 0xffL) << 8 * (i % 8); // The native library is little-endian.
        }
        next += count;
    }

    private void put(int index, Dim3 size) {
        words[index] = size.x();
        words[index + 1] = size.y();
        words[index + 2] = size.z();
    }
}
