using static Tercet.BufferFiles;

namespace Tercet.Tests;

public sealed class FilesTests(string selector) : DeviceSuite(selector), IDisposable
{
    private static readonly string Archive = ByNumpy("compressed.npz");
    private readonly TemporaryFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [Test]
    public void NpyIsWhatNumpyWrites()
    {
        var matrix = LoadNpy<float>(Gpu, ByNumpy("matrix.npy"));
        Same(matrix.Shape.ToArray(), 2, 3);
        Holds(matrix, Counting<float>(6));
        SaveNpy(matrix, Place("Zoë 测试 😀.NPY"));
        Same(File.ReadAllBytes(Place("Zoë 测试 😀.NPY")), File.ReadAllBytes(ByNumpy("matrix.npy")));
    }

    [Test]
    public void ReadsBigEndianAndFortranOrder()
    {
        var x = (DeviceBuffer<int>)LoadNpy(Gpu, ByNumpy("big_endian_fortran.npy"));
        Same(x.Shape.ToArray(), 2, 3, 4);
        Holds(x, Counting<int>(24));
        Holds(LoadNpz<ComplexF>(Gpu, Archive, "big_endian"), new ComplexF(1, 2), new ComplexF(3, -4));
    }

    [Test]
    public void ReadsEveryTypeFromNumpysArchives()
    {
        DeviceBuffer[] columns = [.. NpzNames(Archive).Take(12).Select(name => LoadNpz(Gpu, Archive, name))];
        Same(
            Array.ConvertAll(columns, column => column.GetType().GenericTypeArguments[0]),
            typeof(sbyte), typeof(short), typeof(int), typeof(long), typeof(byte), typeof(ushort), typeof(uint),
            typeof(ulong), typeof(float), typeof(double), typeof(ComplexF), typeof(Complex));
        SaveText(columns, Place("all.txt"));
        Assert.That(
            File.ReadAllText(Place("all.txt")),
            Is.EqualTo("0 0 0 0 0 0 0 0 0 0 0 0 0 0\n1 1 1 1 1 1 1 1 1 1 1 0 1 0\n2 2 2 2 2 2 2 2 2 2 2 0 2 0\n"));
        Holds(LoadNpz<bool>(Gpu, Archive, "bool"), false, true, true);
        Holds(LoadNpz<float>(Gpu, Archive, "scalar"), 7);
        Same(LoadNpz(Gpu, Archive, "empty").Shape.ToArray(), 0, 3);
        Same([.. NpzNames(ByNumpy("stored.npz"))], "Zoë 😀", "arr_0");
        Holds(LoadNpz<int>(Gpu, ByNumpy("stored.npz"), "arr_0"), 1, 2, 3);
    }

    [Test]
    public void ArchivesAndRawFilesRoundTrip()
    {
        using var stream = Gpu.CreateStream();
        var view = Gpu.Upload(Counting<int>(1001)).CastAt<int>(1, 10, 100);
        foreach (Compression compression in Enum.GetValues<Compression>())
        {
            SaveNpz([("a/😀", view), ("", Gpu.Allocate<float>(0))], Place("x.npz"), compression, stream);
            Same([.. NpzNames(Place("x.npz"))], "a/😀", "");
            Holds(LoadNpz<int>(Gpu, Place("x.npz"), "a/😀", stream), Counting<int>(1000, 1));
            Assert.That(new FileInfo(Place("x.npz")).Length < 4000, Is.EqualTo(compression == Compression.Deflate));
        }

        SaveRaw(view, Place("x.raw"), stream);
        Holds(LoadRaw<int>(Gpu, Place("x.raw"), stream), Counting<int>(1000, 1));
    }

    [Test]
    public void TextHasARowForEachIndex()
    {
        var floats = Gpu.Upload<float>([0.1f, -1e-30f, 3, 4.5f]);
        SaveText([Gpu.Upload<int>([-7, 8]), floats.Reshape(2, 2), floats.Cast<ComplexF>()], Place("x.csv"), ",");
        Assert.That(File.ReadAllText(Place("x.csv")), Is.EqualTo("-7,0.1,-1e-30,0.1,-1e-30\n8,3,4.5,3,4.5\n"));
    }

    [Test]
    public void BadFilesAreNamedWithTheCause()
    {
        File.WriteAllBytes(Place("cut.npy"), File.ReadAllBytes(ByNumpy("matrix.npy"))[..150]);
        File.WriteAllBytes(Place("cut.npz"), File.ReadAllBytes(Archive)[..2000]);
        string text = _folder.Write("text.npy", "1, 2, 3\n4, 5");
        Fails("missing.npy: No such file", () => LoadNpy(Gpu, Place("missing.npy")));
        Fails("cut.npy: it is truncated", () => LoadNpy(Gpu, Place("cut.npy")));
        Fails("truncated", () => NpzNames(Place("cut.npz")));
        Fails("not an .npy file", () => LoadNpy(Gpu, text));
        Fails("not an .npz file", () => NpzNames(text));
        Fails("load it as .npz", () => LoadNpy(Gpu, Archive));
        Fails("no array \"x\"; it has \"int8\"", () => LoadNpz(Gpu, Archive, "x"));
        Fails("holds float64, not float32", () => LoadNpz<float>(Gpu, Archive, "float64"));
        Fails("type '<f2'", () => LoadNpz(Gpu, Archive, "float16"));
        Fails("type '|O'", () => LoadNpz(Gpu, Archive, "object"));
        Fails("records", () => LoadNpz(Gpu, Archive, "records"));
        Fails("12 bytes are not whole elements", () => LoadRaw<double>(Gpu, text));
    }

    [Test]
    public void ARefusedSaveLeavesTheOldFile()
    {
        string path = _folder.Write("old", "old");
        var x = Gpu.Allocate<int>(4);
        var gone = Gpu.Allocate<int>(4);
        gone.Dispose();
        Closed(() => SaveNpz([("x", x), ("gone", gone)], path));
        Refused("has 4 rows", () => SaveText([x, x.Slice(0, 3)], path));
        Refused("separator", () => SaveText([x], path, ""));
        Refused("no columns", () => SaveText([], path));
        Fails("directory", () => SaveNpy(x, _folder.Root));
        Fails("No such file", () => SaveRaw(x, Place("missing/x")));
        Assert.That(File.ReadAllText(path), Is.EqualTo("old"));
    }

    private static string ByNumpy(string name) => DataPath($"files/{name}");

    private static void Fails(string words, Action call) => Raises<FileException>(words, call);

    private string Place(string name) => Path.Combine(_folder.Root, name);
}
