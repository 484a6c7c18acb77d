package dev.tercet;

/**
 * A summary of the errors of all elements.
 *
 * @param min the smallest
 * @param max the largest
 * @param mean the mean
 * @param standardDeviation the root of the mean squared distance from the mean
 */
public record ErrorStatistics(double min, double max, double mean, double standardDeviation) {}
