package dev.tercet;

/**
 * A complex number.
 *
 * @param real the real part
 * @param imaginary the imaginary part
 */
public record Complex(double real, double imaginary) {
    static Complex ofWords(long[] words) {
        return new Complex(Double.longBitsToDouble(words[0]), Double.longBitsToDouble(words[1]));
    }

    long[] words() {
        return new long[] {Double.doubleToRawLongBits(real), Double.doubleToRawLongBits(imaginary)};
    }
}
