package dev.tercet;

/** A kernel did not compile. The message holds the compiler's text. */
public final class CompileException extends TercetException {
    private static final long serialVersionUID = 1;

    private final String file;
    private final int line;

    CompileException(String message, KernelFaultRef place) {
        super(message, null);
        file = place.getFile();
        line = place.getLine();
    }

    /** The file of the first error; empty if it has no place. */
    public String file() {
        return file;
    }

    /** The line of the first error; 0 if it has no place. */
    public int line() {
        return line;
    }
}
