package dev.tercet;

/**
 * What to add to one axis. In a corner, the later axis has its way.
 *
 * @param before how many elements come before the first
 * @param after how many come after the last
 * @param valueBefore the value of those before, for {@link PadMode#CONSTANT}
 * @param valueAfter the value of those after
 */
public record Padding(long before, long after, double valueBefore, double valueAfter) {
    /** With zeros for values. */
    public Padding(long before, long after) {
        this(before, after, 0, 0);
    }
}
