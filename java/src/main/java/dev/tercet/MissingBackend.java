package dev.tercet;

/**
 * A back end that has no device.
 *
 * @param backend which one
 * @param reason the cause, and what to do about it
 */
public record MissingBackend(Backend backend, String reason) {}
