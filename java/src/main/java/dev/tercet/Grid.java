package dev.tercet;

import java.util.Objects;

/**
 * How many work-items a launch runs. The launch checks it.
 *
 * @param size the number of work-items, or of blocks
 * @param countsBlocks whether {@code size} is in blocks
 * @param block the size of a block, or null if it is not stated
 * @param dynamicSharedBytes what {@link #sharedBytes} was given
 */
public record Grid(Dim3 size, boolean countsBlocks, Dim3 block, long dynamicSharedBytes) {
    /** The static methods are the shorter way to one. */
    public Grid {
        Objects.requireNonNull(size, "size");
    }

    /** Exactly this many work-items. The library picks the block size unless {@link #threads(long)} does. */
    public static Grid items(long x) {
        return items(x, 1, 1);
    }

    /** The same in two dimensions. */
    public static Grid items(long x, long y) {
        return items(x, y, 1);
    }

    /** The same in three dimensions. */
    public static Grid items(long x, long y, long z) {
        return new Grid(new Dim3(x, y, z), false, null, 0);
    }

    /** This many blocks; {@link #threads(long)} must follow. */
    public static Grid blocks(long x) {
        return blocks(x, 1, 1);
    }

    /** The same in two dimensions. */
    public static Grid blocks(long x, long y) {
        return blocks(x, y, 1);
    }

    /** The same in three dimensions. */
    public static Grid blocks(long x, long y, long z) {
        return new Grid(new Dim3(x, y, z), true, null, 0);
    }

    /** One work-item per element: x is the last axis, y the one before, and z all the others together. */
    public static Grid over(DeviceBuffer buffer) {
        long[] shape = buffer.sharedShape();
        int rank = shape.length;
        long z = 1;
        for (int axis = 0; axis < rank - 2; axis++) {
            z *= shape[axis];
        }
        return items(rank > 0 ? shape[rank - 1] : 1, rank > 1 ? shape[rank - 2] : 1, z);
    }

    /** The same grid with blocks of this size. */
    public Grid threads(long x) {
        return threads(x, 1, 1);
    }

    /** The same in two dimensions. */
    public Grid threads(long x, long y) {
        return threads(x, y, 1);
    }

    /** The same in three dimensions. */
    public Grid threads(long x, long y, long z) {
        return new Grid(size, countsBlocks, new Dim3(x, y, z), dynamicSharedBytes);
    }

    /** The size of {@code extern __shared__}, or of an OpenCL C kernel's one {@code local} pointer. */
    public Grid sharedBytes(long bytes) {
        return new Grid(size, countsBlocks, block, bytes);
    }
}
