package dev.tercet.tests;

import static dev.tercet.BufferFiles.loadNpy;
import static dev.tercet.BufferFiles.loadNpz;
import static dev.tercet.BufferFiles.loadRaw;
import static dev.tercet.BufferFiles.npzNames;
import static dev.tercet.BufferFiles.saveNpy;
import static dev.tercet.BufferFiles.saveNpz;
import static dev.tercet.BufferFiles.saveRaw;
import static dev.tercet.BufferFiles.saveText;
import static dev.tercet.ElementType.COMPLEX64;
import static dev.tercet.ElementType.FLOAT32;
import static dev.tercet.ElementType.FLOAT64;
import static dev.tercet.ElementType.INT32;
import static dev.tercet.ElementType.UINT8;
import static dev.tercet.tests.Data.counting;
import static dev.tercet.tests.Data.write;
import static dev.tercet.tests.Expect.closed;
import static dev.tercet.tests.Expect.holds;
import static dev.tercet.tests.Expect.raises;
import static dev.tercet.tests.Expect.refused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.tercet.Compression;
import dev.tercet.DeviceInts;
import dev.tercet.FileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

final class FilesTest extends DeviceSuite {
    private static final Path MATRIX = dataPath("files/matrix.npy");
    private static final Path ARCHIVE = dataPath("files/compressed.npz");

    @TempDir
    Path folder;

    @OnEachDevice
    void npyIsWhatNumpyWrites() throws IOException {
        var matrix = loadNpy(gpu, MATRIX, FLOAT32);
        assertArrayEquals(new long[] {2, 3}, matrix.shape());
        holds(matrix, 0, 1, 2, 3, 4, 5);
        Path saved = folder.resolve("Zoë 测试 😀.NPY");
        saveNpy(matrix, saved);
        assertEquals(-1, Files.mismatch(saved, MATRIX));
    }

    @OnEachDevice
    void readsBigEndianAndFortranOrder() {
        var x = (DeviceInts) loadNpy(gpu, dataPath("files/big_endian_fortran.npy"));
        assertArrayEquals(new long[] {2, 3, 4}, x.shape());
        holds(x, counting(24));
        holds(loadNpz(gpu, ARCHIVE, "big_endian", COMPLEX64), 1, 2, 3, -4);
    }

    @OnEachDevice
    void readsEveryTypeFromNumpysArchives() throws IOException {
        var names = npzNames(ARCHIVE).subList(0, 12);
        var columns = names.stream().map(name -> loadNpz(gpu, ARCHIVE, name)).toList();
        assertEquals(names, columns.stream().map(column -> column.type().toString()).toList());
        saveText(columns, folder.resolve("all.txt"));
        assertEquals(
                "0 0 0 0 0 0 0 0 0 0 0 0 0 0\n1 1 1 1 1 1 1 1 1 1 1 0 1 0\n2 2 2 2 2 2 2 2 2 2 2 0 2 0\n",
                Files.readString(folder.resolve("all.txt")));
        assertArrayEquals(new byte[] {0, 1, 1}, loadNpz(gpu, ARCHIVE, "bool", UINT8).download());
        holds(loadNpz(gpu, ARCHIVE, "scalar", FLOAT32), 7);
        assertArrayEquals(new long[] {0, 3}, loadNpz(gpu, ARCHIVE, "empty").shape());
        assertEquals(List.of("Zoë 😀", "arr_0"), npzNames(dataPath("files/stored.npz")));
        holds(loadNpz(gpu, dataPath("files/stored.npz"), "arr_0", INT32), 1, 2, 3);
    }

    @OnEachDevice
    void archivesAndRawFilesRoundTrip() throws IOException {
        var stream = gpu.createStream();
        var view = ints(counting(1001)).castAt(1, INT32, 10, 100);
        Path path = folder.resolve("x");
        for (Compression compression : Compression.values()) {
            saveNpz(new TreeMap<>(Map.of("a/😀", view, "", floats())), path, compression, stream);
            assertEquals(List.of("", "a/😀"), npzNames(path));
            holds(loadNpz(gpu, path, "a/😀", INT32, stream), counting(1000, 1));
            assertEquals(compression == Compression.DEFLATE, Files.size(path) < 4000);
        }
        saveRaw(view, path, stream);
        holds(loadRaw(gpu, path, INT32, stream), counting(1000, 1));
    }

    @OnEachDevice
    void textHasARowForEachIndex() throws IOException {
        var floats = floats(0.1f, -1e-30f, 3, 4.5f);
        saveText(List.of(ints(-7, 8), floats.reshape(2, 2), floats.cast(COMPLEX64)), folder.resolve("x.csv"), ",");
        assertEquals("-7,0.1,-1e-30,0.1,-1e-30\n8,3,4.5,3,4.5\n", Files.readString(folder.resolve("x.csv")));
    }

    @OnEachDevice
    void badFilesAreNamedWithTheCause() throws IOException {
        Path cutArray = Files.write(folder.resolve("cut.npy"), Arrays.copyOf(Files.readAllBytes(MATRIX), 150));
        Path cutArchive = Files.write(folder.resolve("cut.npz"), Arrays.copyOf(Files.readAllBytes(ARCHIVE), 2000));
        Path text = write(folder.resolve("text.npy"), "1, 2, 3\n4, 5");
        fails("missing.npy: No such file", () -> loadNpy(gpu, folder.resolve("missing.npy")));
        fails("cut.npy: it is truncated", () -> loadNpy(gpu, cutArray));
        fails("truncated", () -> npzNames(cutArchive));
        fails("not an .npy file", () -> loadNpy(gpu, text));
        fails("not an .npz file", () -> npzNames(text));
        fails("load it as .npz", () -> loadNpy(gpu, ARCHIVE));
        fails("no array \"x\"; it has \"int8\"", () -> loadNpz(gpu, ARCHIVE, "x"));
        fails("holds float64, not float32", () -> loadNpz(gpu, ARCHIVE, "float64", FLOAT32));
        fails("type '<f2'", () -> loadNpz(gpu, ARCHIVE, "float16"));
        fails("type '|O'", () -> loadNpz(gpu, ARCHIVE, "object"));
        fails("records", () -> loadNpz(gpu, ARCHIVE, "records"));
        fails("12 bytes are not whole elements", () -> loadRaw(gpu, text, FLOAT64));
    }

    @OnEachDevice
    void aRefusedSaveLeavesTheOldFile() throws IOException {
        Path path = write(folder.resolve("old"), "old");
        var x = gpu.allocate(INT32, 4);
        var gone = gpu.allocate(INT32, 4);
        gone.close();
        closed(() -> saveNpz(Map.of("x", x, "gone", gone), path));
        refused("has 4 rows", () -> saveText(List.of(x, x.slice(0, 3)), path));
        refused("separator", () -> saveText(List.of(x), path, ""));
        refused("no columns", () -> saveText(List.of(), path));
        fails("directory", () -> saveNpy(x, folder));
        fails("No such file", () -> saveRaw(x, folder.resolve("missing/x")));
        assertEquals("old", Files.readString(path));
    }

    private static void fails(String words, Executable call) {
        raises(FileException.class, words, call);
    }
}
