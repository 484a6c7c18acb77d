using System.Numerics;

namespace Tercet;

/// <summary>
/// BLAS on float, double and both complex types. Matrices are row-major, and their sizes are the buffers' shapes. A
/// vector routine takes <c>count</c> elements at a stride, by default all. <c>alpha</c> is 1 and <c>beta</c> 0 unless
/// given. Calls that return a number wait for the stream; their <c>Into</c> forms do not, so they can be recorded.
/// </summary>
public sealed partial class Blas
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

    /// <summary>Leaves the position of IAMAX in the first element of the result, without waiting.</summary>
    public void IamaxInto(
        DeviceBuffer x, DeviceBuffer<long> result, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.IamaxInto(x, result, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>Leaves the position of IAMIN in the first element of the result, without waiting.</summary>
    public void IaminInto(
        DeviceBuffer x, DeviceBuffer<long> result, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.IaminInto(x, result, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>The sum of |re| + |im|.</summary>
    public double Asum(
        DeviceBuffer x, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.Asum(x, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>As <see cref="Asum"/>, into the first element of the result, which is real, without waiting.</summary>
    public void AsumInto(
        DeviceBuffer x, DeviceBuffer result, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.AsumInto(x, result, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>The Euclidean norm, with no overflow or underflow on the way.</summary>
    public double Nrm2(
        DeviceBuffer x, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.Nrm2(x, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>As <see cref="Nrm2"/>, into the first element of the result, which is real, without waiting.</summary>
    public void Nrm2Into(
        DeviceBuffer x, DeviceBuffer result, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.Nrm2Into(x, result, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>The sum of x y.</summary>
    public T Dot<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, long? count = null, long xStride = 1, long yStride = 1,
        DeviceStream? stream = null) where T : unmanaged =>
        Narrow<T>(_ref.Dot(x, y, Elements(stackalloc long[4], count, xStride, yStride), stream));

    /// <summary>As <see cref="Dot"/>, into the first element of the result, without waiting.</summary>
    public void DotInto<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, DeviceBuffer<T> result, long? count = null, long xStride = 1,
        long yStride = 1, DeviceStream? stream = null) where T : unmanaged =>
        _ref.DotInto(x, y, result, Elements(stackalloc long[4], count, xStride, yStride), stream);

    /// <summary>The sum of conj(x) y.</summary>
    public T Dotc<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, long? count = null, long xStride = 1, long yStride = 1,
        DeviceStream? stream = null) where T : unmanaged =>
        Narrow<T>(_ref.Dotc(x, y, Elements(stackalloc long[4], count, xStride, yStride), stream));

    /// <summary>As <see cref="Dotc"/>, into the first element of the result, without waiting.</summary>
    public void DotcInto<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, DeviceBuffer<T> result, long? count = null, long xStride = 1,
        long yStride = 1, DeviceStream? stream = null) where T : unmanaged =>
        _ref.DotcInto(x, y, result, Elements(stackalloc long[4], count, xStride, yStride), stream);

    /// <summary>y = alpha x + y.</summary>
    public void Axpy<T>(
        Complex alpha, DeviceBuffer<T> x, DeviceBuffer<T> y, long? count = null, long xStride = 1, long yStride = 1,
        DeviceStream? stream = null) where T : unmanaged =>
        _ref.Axpy(alpha, x, y, Elements(stackalloc long[4], count, xStride, yStride), stream);

    /// <summary>x = alpha x.</summary>
    public void Scal(
        Complex alpha, DeviceBuffer x, long? count = null, long stride = 1, DeviceStream? stream = null) =>
        _ref.Scal(alpha, x, Elements(stackalloc long[4], count, stride), stream);

    /// <summary>y = x.</summary>
    public void Copy<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, long? count = null, long xStride = 1, long yStride = 1,
        DeviceStream? stream = null) where T : unmanaged =>
        _ref.Copy(x, y, Elements(stackalloc long[4], count, xStride, yStride), stream);

    /// <summary>Exchanges x and y, which share no element.</summary>
    public void Swap<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, long? count = null, long xStride = 1, long yStride = 1,
        DeviceStream? stream = null) where T : unmanaged =>
        _ref.Swap(x, y, Elements(stackalloc long[4], count, xStride, yStride), stream);

    /// <summary>(x, y) = (c x + s y, c y - conj(s) x). The two share no element.</summary>
    public void Rot<T>(
        DeviceBuffer<T> x, DeviceBuffer<T> y, double c, Complex s, long? count = null, long xStride = 1,
        long yStride = 1, DeviceStream? stream = null) where T : unmanaged =>
        _ref.Rot(x, y, c, s, Elements(stackalloc long[4], count, xStride, yStride), stream);

    // What tercet::glue::unpack_vector_options reads.
    private static Span<long> Elements(Span<long> words, long? count, long xStride, long yStride = 1)
    {
        (words[0], words[1], words[2], words[3]) = (count is null ? 0 : 1, count ?? 0, xStride, yStride);
        return words;
    }

    private static T Narrow<T>(Complex value) where T : unmanaged => default(T) switch
    {
        float => (T)(object)(float)value.Real,
        double => (T)(object)value.Real,
        ComplexF => (T)(object)(ComplexF)value,
        _ => (T)(object)value,
    };
}
