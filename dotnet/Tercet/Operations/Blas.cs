namespace Tercet;

/// <summary>BLAS on float, double and both complex types.</summary>
public sealed class Blas
{
    private readonly BlasRef _ref;

    internal Blas(BlasRef native) => _ref = native;

    /// <summary>
    /// The 1-based position of the first element of largest magnitude (|re| + |im| if complex), or of the first NaN; 0
    /// for an empty vector. Waits for the stream.
    /// </summary>
    public long Iamax(DeviceBuffer x, DeviceStream? stream = null) => _ref.Iamax(x, stream);

    /// <inheritdoc cref="Iamax(DeviceBuffer, DeviceStream?)"/>
    public long Iamax(DeviceBuffer x, long count, long stride, DeviceStream? stream = null) =>
        _ref.Iamax(x, count, stride, stream);

    /// <summary>As <see cref="Iamax(DeviceBuffer, DeviceStream?)"/>, for the smallest magnitude.</summary>
    public long Iamin(DeviceBuffer x, DeviceStream? stream = null) => _ref.Iamin(x, stream);

    /// <inheritdoc cref="Iamin(DeviceBuffer, DeviceStream?)"/>
    public long Iamin(DeviceBuffer x, long count, long stride, DeviceStream? stream = null) =>
        _ref.Iamin(x, count, stride, stream);

    /// <summary>Leaves the position in the first element of the result and does not wait, so it can be recorded.</summary>
    public void IamaxInto(DeviceBuffer<long> result, DeviceBuffer x, long count, long stride, DeviceStream? stream = null) =>
        _ref.IamaxInto(result, x, count, stride, stream);

    /// <inheritdoc cref="IamaxInto"/>
    public void IaminInto(DeviceBuffer<long> result, DeviceBuffer x, long count, long stride, DeviceStream? stream = null) =>
        _ref.IaminInto(result, x, count, stride, stream);
}
