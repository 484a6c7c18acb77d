package dev.tercet;

/** A file cannot be read or written, or does not hold what was asked for. */
public final class FileException extends TercetException {
    private static final long serialVersionUID = 1;

    FileException(String message) {
        super(message, null);
    }
}
