package dev.tercet;

/** tercet::glue::FailureKind. */
enum FailureKind {
    INVALID_ARGUMENT,
    CLOSED,
    INVALID_STATE,
    OUT_OF_HOST_MEMORY,
    OUT_OF_DEVICE_MEMORY,
    DEVICE_UNAVAILABLE,
    COMPILE,
    KERNEL_FAULT,
    FILE,
    OTHER
}
