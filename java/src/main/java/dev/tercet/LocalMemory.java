package dev.tercet;

/**
 * The argument for a {@code local} pointer parameter of an OpenCL C kernel.
 *
 * @param bytes the size of the array
 */
public record LocalMemory(long bytes) {}
