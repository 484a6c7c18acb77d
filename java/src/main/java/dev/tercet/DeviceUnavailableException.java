package dev.tercet;

/** The device, or a library that the operation needs, is missing or did not start. */
public final class DeviceUnavailableException extends TercetException {
    private static final long serialVersionUID = 1;

    DeviceUnavailableException(String message, Throwable cause) {
        super(message, cause);
    }
}
