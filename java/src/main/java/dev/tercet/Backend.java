package dev.tercet;

/** The kinds of device. */
public enum Backend {
    /** NVIDIA's driver. */
    CUDA,
    /** Any OpenCL driver. */
    OPENCL,
    /** The CPU, with checks that find a kernel's bugs. */
    EMULATOR
}
