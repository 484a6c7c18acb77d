package dev.tercet;

/** BLAS on float, double and both complex types. */
public final class Blas {
    private final BlasRef ref;

    Blas(BlasRef ref) {
        this.ref = ref;
    }

    /**
     * The 1-based position of the first element of largest magnitude (|re| + |im| if complex), or of the first NaN; 0
     * for an empty vector. Waits for the default stream.
     */
    public long iamax(DeviceBuffer x) {
        return ref.iamax(x, null);
    }

    /** The same on a stream. */
    public long iamax(DeviceBuffer x, DeviceStream stream) {
        return ref.iamax(x, stream);
    }

    /** The same among {@code count} elements that lie {@code stride} apart. */
    public long iamax(DeviceBuffer x, long count, long stride) {
        return ref.iamax(x, count, stride, null);
    }

    /** The same on a stream. */
    public long iamax(DeviceBuffer x, long count, long stride, DeviceStream stream) {
        return ref.iamax(x, count, stride, stream);
    }

    /** As {@link #iamax(DeviceBuffer)}, for the smallest magnitude. */
    public long iamin(DeviceBuffer x) {
        return ref.iamin(x, null);
    }

    /** The same on a stream. */
    public long iamin(DeviceBuffer x, DeviceStream stream) {
        return ref.iamin(x, stream);
    }

    /** The same among {@code count} elements that lie {@code stride} apart. */
    public long iamin(DeviceBuffer x, long count, long stride) {
        return ref.iamin(x, count, stride, null);
    }

    /** The same on a stream. */
    public long iamin(DeviceBuffer x, long count, long stride, DeviceStream stream) {
        return ref.iamin(x, count, stride, stream);
    }

    /** Leaves the position in the first element of {@code result}, and does not wait. */
    public void iamaxInto(DeviceLongs result, DeviceBuffer x, long count, long stride) {
        ref.iamaxInto(result, x, count, stride, null);
    }

    /** The same on a stream, which may be a recording's. */
    public void iamaxInto(DeviceLongs result, DeviceBuffer x, long count, long stride, DeviceStream stream) {
        ref.iamaxInto(result, x, count, stride, stream);
    }

    /** Leaves the position in the first element of {@code result}, and does not wait. */
    public void iaminInto(DeviceLongs result, DeviceBuffer x, long count, long stride) {
        ref.iaminInto(result, x, count, stride, null);
    }

    /** The same on a stream, which may be a recording's. */
    public void iaminInto(DeviceLongs result, DeviceBuffer x, long count, long stride, DeviceStream stream) {
        ref.iaminInto(result, x, count, stride, stream);
    }
}
