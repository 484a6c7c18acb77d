package dev.tercet;

/** The device has too little memory, even after forgotten buffers were collected. */
public final class OutOfDeviceMemoryException extends TercetException {
    private static final long serialVersionUID = 1;

    OutOfDeviceMemoryException(String message) {
        super(message, null);
    }
}
