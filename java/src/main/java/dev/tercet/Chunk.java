package dev.tercet;

/**
 * One piece of a pipeline's work. Its buffers have the shape (items, elements per item), or are flat where an item is
 * one element.
 *
 * @param input the uploaded items, which may be overwritten
 * @param output what to fill
 * @param stream where to queue the work
 * @param firstItem where the chunk starts in the whole array
 * @param items how many items it holds
 */
public record Chunk<I extends DeviceBuffer, O extends DeviceBuffer>(
        I input, O output, DeviceStream stream, long firstItem, long items) {}
