/**
 * One GPU interface for CUDA, OpenCL and an emulator that finds kernel bugs. Start at {@link dev.tercet.Device}.
 *
 * <p>Every handle may be used from any thread at any time, and closed twice. Wherever a stream is taken, null stands
 * for the device's default stream. Shapes are row-major, slowest axis first.
 */
package dev.tercet;
