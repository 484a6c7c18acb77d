/** The rows, the vendors' plain calls, the clock and the table: see baseline/bench.h. */
final class Baseline {
    static {
        System.loadLibrary("tercet_baseline_jni");
    }

    private Baseline() {}

    static native void start(String filter);

    static native String next();

    static native String device();

    static native long size();

    static native long offset();

    static native int repeats();

    static native boolean again();

    static native int finish();
}
