package dev.tercet;

import java.io.Serializable;

/**
 * Three sizes or indices, fastest axis first.
 *
 * @param x the fastest axis
 * @param y the next
 * @param z the slowest
 */
public record Dim3(long x, long y, long z) implements Serializable {
    static Dim3 of(long[] values) {
        return new Dim3(values[0], values[1], values[2]);
    }
}
