package dev.tercet;

/** What a kernel did wrong. */
public enum FaultKind {
    /** Reported by a GPU driver, which gives no detail. */
    DEVICE,
    /** A read outside a view or an array. */
    OUT_OF_BOUNDS_READ,
    /** A write outside a view or an array. */
    OUT_OF_BOUNDS_WRITE,
    /** An access through a null pointer. */
    NULL_POINTER,
    /** An access through a pointer to nothing that the kernel was given. */
    WILD_POINTER,
    /** An access at an address that does not suit its type. */
    MISALIGNED_POINTER,
    /** An integer division by zero. */
    DIVISION_BY_ZERO,
    /** A thread ran out of stack. */
    STACK_OVERFLOW,
    /** Threads of one block waited at different barriers. */
    BARRIER_DIVERGENCE,
    /** The kernel ran past {@link DeviceOptions#kernelTimeLimit}. */
    TIMEOUT,
    /** A failed assert, or a trap. */
    ASSERTION,
    /** Two threads touched the same bytes in no set order, and one of them wrote. */
    DATA_RACE,
    /** A read of memory that nothing wrote. */
    UNINITIALIZED_READ,
    /** Two streams touched the same bytes with no event between them. */
    STREAM_RACE
}
