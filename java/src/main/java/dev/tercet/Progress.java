package dev.tercet;

/** Follows a long run. */
@FunctionalInterface
public interface Progress {
    /** Lets a run go on to its end. */
    Progress NONE = (done, total) -> true;

    /** Told how many items have reached the output. Returning false cancels the run. */
    boolean report(long done, long total);
}
