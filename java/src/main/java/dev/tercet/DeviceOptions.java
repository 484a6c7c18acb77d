package dev.tercet;

import java.time.Duration;
import java.util.Objects;

/** Settings for {@link Device#open(String, DeviceOptions)}. Each method returns a changed copy. */
public final class DeviceOptions {
    /** No limit on memory, a minute for a kernel, and output to the process's own. */
    public static final DeviceOptions DEFAULT = new DeviceOptions(0, null, false);

    private final long memoryLimit;
    private final Duration kernelTimeLimit;
    private final boolean captureOutput;

    private DeviceOptions(long memoryLimit, Duration kernelTimeLimit, boolean captureOutput) {
        this.memoryLimit = memoryLimit;
        this.kernelTimeLimit = kernelTimeLimit;
        this.captureOutput = captureOutput;
    }

    /** Allocations past this many bytes fail as on a full device. 0 leaves the device's own limit. */
    public DeviceOptions memoryLimit(long bytes) {
        return new DeviceOptions(bytes, kernelTimeLimit, captureOutput);
    }

    /** On the emulator, a kernel that runs longer faults. */
    public DeviceOptions kernelTimeLimit(Duration limit) {
        return new DeviceOptions(memoryLimit, Objects.requireNonNull(limit, "limit"), captureOutput);
    }

    /** On the emulator, keeps what kernels print for {@link Device#takeOutput}. */
    public DeviceOptions captureOutput(boolean capture) {
        return new DeviceOptions(memoryLimit, kernelTimeLimit, capture);
    }

    DeviceOptionsRef toNative() {
        DeviceOptionsRef ref = new DeviceOptionsRef();
        ref.setMemoryLimit(memoryLimit);
        ref.setCaptureOutput(captureOutput);
        if (kernelTimeLimit != null) {
            ref.limitKernelTime((long) Math.ceil(kernelTimeLimit.getSeconds() * 1e3 + kernelTimeLimit.getNano() / 1e6));
        }
        return ref;
    }
}
