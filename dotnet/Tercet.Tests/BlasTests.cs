namespace Tercet.Tests;

public sealed class BlasTests(string selector) : DeviceSuite(selector)
{
    private Blas Blas => Gpu.Blas;

    [Test]
    public void TakesAllFourTypes()
    {
        CheckSquare<float>([1, 2, 3, 4], [7, 10, 15, 22], 160);
        CheckSquare<double>([1, 2, 3, 4], [7, 10, 15, 22], 160);
        CheckSquare<ComplexF>([1, 2, 3, 4], [7, 10, 15, 22], 160);
        CheckSquare<Complex>([1, 2, 3, 4], [7, 10, 15, 22], 160);
    }

    [Test]
    public void SumsComeToTheHost()
    {
        var x = Floats(9, 3, 9, -4).Slice(1, 3);
        Assert.That(Blas.Asum(x), Is.EqualTo(16));
        Assert.That(Blas.Nrm2(x, stride: 2), Is.EqualTo(5).Within(1e-6));
        Assert.That(Blas.Dot(x, Floats(1, 0, 2), count: 2, yStride: 2), Is.EqualTo(21));
        Assert.That(Blas.Asum(Floats()), Is.Zero);
    }

    [Test]
    public void ComplexNumbersConjugateWhenAsked()
    {
        var x = Gpu.Upload<ComplexF>([new(1, 2), new(0, 1)]);
        var y = Gpu.Upload<ComplexF>([new(3, -1), 2]);
        Assert.That(Blas.Dot(x, y), Is.EqualTo(new ComplexF(5, 7)));
        Assert.That(Blas.Dotc(x, y), Is.EqualTo(new ComplexF(1, -9)));
        var c = Gpu.Upload<ComplexF>([1]).Reshape(1, 1);
        Blas.Gemm(x.Reshape(2, 1), y.Reshape(2, 1), c, Complex.ImaginaryOne, new(0, 2), Transpose.Conjugate);
        Blas.Scal(Complex.ImaginaryOne, c);
        Holds(c, new ComplexF(-3, 9));
    }

    [Test]
    public void VectorsAreUpdated()
    {
        var (x, y) = (Floats(1, 2), Floats(10, 20));
        Blas.Axpy(2, x, y);
        Blas.Scal(-1, x);
        Blas.Swap(x, y);
        Blas.Rot(x, y, 0.5, 2);
        Holds(x, 4, 8);
        Holds(y, -24.5f, -49);
        Blas.Copy(x, y, count: 1);
        Holds(y, 4, -49);
    }

    [Test]
    public void MatricesActOnVectors()
    {
        var (a, y) = (Matrix(2, [1, 2, 3, 4, 5, 6]), Floats(1, 1));
        Blas.Gemv(a, Floats(1, 0, -1), y, alpha: 2, beta: 3);
        Holds(y, -1, -1);
        Blas.Ger(Floats(1, 2), Floats(1, 0, -1), a);
        Holds(a, 2, 2, 2, 6, 5, 4);
        Blas.Symv(Matrix(2, [1, 2, 99, 3]), Floats(1, 10), y, triangle: Triangle.Upper);
        Holds(y, 21, 32);
    }

    [Test]
    public void TrianglesMultiplyAndSolve()
    {
        var (a, x, b) = (Matrix(2, [2, 99, 3, 4]), Floats(1, 2), Matrix(1, [1, 2]));
        Blas.Trmv(a, x);
        Holds(x, 2, 11);
        Blas.Trsv(a, x, Transpose.Plain, diagonal: Diagonal.Unit);
        Holds(x, -31, 11);
        Blas.Trmm(a, b, side: Side.Right);
        Holds(b, 8, 8);
        Blas.Trsm(a, b.Reshape(2, 1), alpha: 2);
        Holds(b, 8, -2);
    }

    [Test]
    public void SymmetricMatricesUseOneTriangle()
    {
        var (c, y) = (Matrix(2, [0, 99, 0, 0]), Matrix(2, [0, 0]));
        Blas.Syrk(Matrix(2, [1, 2, 3, 4, 5, 6]), c);
        Holds(c, 14, 99, 32, 77);
        Blas.Symm(c, Matrix(2, [1, -1]), y);
        Holds(y, -18, -45);
    }

    [Test]
    public void GemmTakesABatchFromTheShapes()
    {
        var (a, c) = (Floats(1, 2, 3, 4).Reshape(2, 1, 2), Gpu.Allocate<float>(2, 1, 1));
        Blas.Gemm(a, a, c, transposeB: Transpose.Plain);
        Holds(c, 5, 25);
        Blas.Gemm(a, Matrix(2, [1, 10]), c);
        Holds(c, 21, 43);
    }

    [Test]
    public void OutputsMayOverlapInputs()
    {
        var a = Matrix(2, [1, 2, 3, 4]);
        Blas.Gemm(a, a, a);
        Blas.Swap(a, a.Slice(1, 3), 2, 2, 2);
        Holds(a, 10, 7, 22, 15);
        Blas.Axpy(1, a.Slice(0, 3), a.Slice(1, 3));
        Holds(a, 10, 17, 29, 37);
    }

    [Test]
    public void AnEmptyProductOnlyScales()
    {
        var c = Matrix(1, [1, 2]);
        Blas.Gemm(Gpu.Allocate<float>(1, 0), Gpu.Allocate<float>(0, 2), c, beta: 3);
        Blas.Gemm(Gpu.Allocate<float>(0, 1), c, Gpu.Allocate<float>(0, 2));
        Holds(c, 3, 6);
    }

    [Test]
    public void CallsCanBeRecorded()
    {
        var (a, x, results) = (Matrix(2, [0, 2, 2, 0]), Floats(3, -4), Gpu.Allocate<float>(4));
        using Recording recording = Gpu.Record(stream =>
        {
            Blas.Gemv(a, x, x, stream: stream);
            Blas.AsumInto(x, results, stream: stream);
            Blas.Nrm2Into(x, results.Slice(1, 1), count: 1, stream: stream);
            Blas.DotInto(x, x, results.Slice(2, 1), stream: stream);
            Blas.DotcInto(x, a, results.Slice(3, 1), count: 2, stream: stream);
            Refused("cannot be recorded", () => Blas.Asum(x, stream: stream));
        });
        recording.Replay();
        recording.Replay();
        Holds(results, 28, 12, 400, -32);
    }

    [Test]
    public void BadArgumentsAreRefusedAndChangeNothing()
    {
        var (a, c) = (Matrix(2, [1, 2, 3, 4, 5, 6]), Matrix(2, [1, 2, 3, 4]));
        Refused("op(A) is 2 x 3", () => Blas.Gemm(a, a, c));
        Refused("reshape it", () => Blas.Gemm(c.Slice(0, 4), c, c));
        Refused("batch axes", () => Blas.Gemm(a.Reshape(3, 2, 1), Matrix(1, [1, 2]), c));
        Refused("must be square", () => Blas.Trsm(a, c));
        Refused("from the right", () => Blas.Trmm(c, a, side: Side.Right));
        Refused("needs 3", () => Blas.Gemv(a, c, c));
        Refused("imaginary", () => Blas.Gemm(c, c, c, new Complex(1, 1)));
        Refused("give a count", () => Blas.Axpy(1, a, c));
        Refused("do not lie within", () => Blas.Copy(a, c, count: 5));
        Refused("do not lie within", () => Blas.Scal(2, c, 2, long.MaxValue));
        Refused("stride -1", () => Blas.Scal(2, c, stride: -1));
        Refused("share an element", () => Blas.Swap(c, c));
        Refused("int32", () => Blas.Scal(2, c.Cast<int>()));
        Refused("needs one of float32", () => Blas.Nrm2Into(a, c.Cast<double>()));
        Raises<ArgumentOutOfRangeException>("Left, Right", () => Blas.Trmm(c, c, side: (Side)256));
        Raises<ArgumentNullException>("null", () => Blas.Gemm(c, null!, c));
        using var other = Device.Open("emulator");
        Refused("another device", () => Blas.Copy(other.Allocate<float>(4), c));
        a.Dispose();
        Closed(() => Blas.Syrk(a, c));
        Holds(c, 1, 2, 3, 4);
    }

    private DeviceBuffer<float> Floats(params float[] values) => Gpu.Upload(values);

    private DeviceBuffer<float> Matrix(int rows, float[] values) => Floats(values).Reshape(rows, values.Length / rows);

    private void CheckSquare<T>(T[] values, T[] square, T dot) where T : unmanaged
    {
        var (a, c) = (Gpu.Upload(values).Reshape(2, 2), Gpu.Allocate<T>(2, 2));
        Blas.Gemm(a, a, c);
        Holds(c, square);
        Assert.That(Blas.Dot(a, c), Is.EqualTo(dot));
    }
}
