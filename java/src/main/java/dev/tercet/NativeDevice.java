package dev.tercet;

/**
 * The driver's own handles.
 *
 * @param device a {@code CUdevice} or a {@code cl_device_id}
 * @param context the primary {@code CUcontext}, or the {@code cl_context}
 */
public record NativeDevice(long device, long context) {
    NativeDeviceRef toNative() {
        NativeDeviceRef ref = new NativeDeviceRef();
        ref.setDevice(device);
        ref.setContext(context);
        return ref;
    }
}
