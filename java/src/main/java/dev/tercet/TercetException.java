package dev.tercet;

/** The base of every failure other than misuse, which raises Java's own exceptions. */
public class TercetException extends RuntimeException {
    private static final long serialVersionUID = 1;

    TercetException(String message, Throwable cause) {
        super(message, cause);
    }
}
