package dev.tercet;

/**
 * A device's name and limits.
 *
 * @param id what {@link Device#open(String)} takes: "cuda:0", "opencl:1", "emulator:strict"
 * @param name the maker's name for it
 * @param backend how it is reached
 * @param driver the driver's name and version
 * @param isGpu whether it is a real GPU
 * @param hasDoubles whether it has double precision
 * @param memoryBytes all its memory
 * @param maxAllocationBytes the largest buffer
 * @param computeUnits multiprocessors or cores
 * @param maxThreadsPerBlock the largest block, in all
 * @param maxSharedBytes the most shared memory for one block
 * @param maxBlock the largest block on each axis
 * @param maxGrid the largest grid on each axis, in blocks
 */
public record DeviceInfo(
        String id, String name, Backend backend, String driver, boolean isGpu, boolean hasDoubles, long memoryBytes,
        long maxAllocationBytes, long computeUnits, long maxThreadsPerBlock, long maxSharedBytes, Dim3 maxBlock,
        Dim3 maxGrid) {
    static DeviceInfo of(DeviceInfoRef info) {
        return new DeviceInfo(
                info.getId(), info.getName(), info.getBackend(), info.getDriver(), info.getIsGpu(),
                info.getHasDoubles(), info.getMemoryBytes(), info.getMaxAllocationBytes(), info.getComputeUnits(),
                info.getMaxThreadsPerBlock(), info.getMaxSharedBytes(), Dim3.of(info.getMaxBlock()),
                Dim3.of(info.getMaxGrid()));
    }
}
