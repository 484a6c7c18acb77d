package dev.tercet;

/**
 * The memory that an open device holds.
 *
 * @param inUseBytes in buffers that are still open
 * @param reservedBytes held from the driver, including what the pool keeps for reuse
 * @param stagingBytes pinned host memory for copies of ordinary arrays
 */
public record MemoryUsage(long inUseBytes, long reservedBytes, long stagingBytes) {}
