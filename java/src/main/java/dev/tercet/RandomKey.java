package dev.tercet;

/**
 * Names a sequence of random numbers, and a place in it. All three numbers are taken as unsigned.
 *
 * @param seed any number
 * @param counter each value gives an independent sequence: count draws or time steps with it
 * @param offset how many elements of the sequence to skip
 */
public record RandomKey(long seed, long counter, long offset) {
    /** The start of a sequence. */
    public RandomKey(long seed, long counter) {
        this(seed, counter, 0);
    }

    /** The start of the seed's first sequence. */
    public RandomKey(long seed) {
        this(seed, 0, 0);
    }

    long[] words() {
        return new long[] {seed, counter, offset};
    }
}
