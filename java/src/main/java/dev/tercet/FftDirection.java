package dev.tercet;

/** tercet::FftDirection. */
enum FftDirection {
    FORWARD,
    INVERSE
}
