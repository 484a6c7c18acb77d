package dev.tercet;

/**
 * A buffer as the driver knows it.
 *
 * @param handle a {@code CUdeviceptr}, a {@code cl_mem}, or on the emulator a host address
 * @param offset bytes into a {@code cl_mem}; an address already includes it
 */
public record NativeBuffer(long handle, long offset) {
    NativeBufferRef toNative() {
        NativeBufferRef ref = new NativeBufferRef();
        ref.setHandle(handle);
        ref.setOffset(offset);
        return ref;
    }
}
