#include <fstream>
#include <sstream>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Files);

using Names = std::vector<std::string>;

std::string by_numpy(const std::string& name) { return data_path("files/" + name); }

std::string contents(const std::string& path) { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); }

TEST_P(Files, NpyIsWhatNumpyWrites) {
  const TemporaryFolder folder;
  const auto matrix = load_npy<float>(gpu(), by_numpy("matrix.npy"));
  EXPECT_EQ(matrix.shape(), Shape({2, 3}));
  EXPECT_EQ(matrix.download(), counting<float>(6));
  save_npy(matrix, folder.path("Zoë 测试 😀.NPY"));
  EXPECT_EQ(contents(folder.path("Zoë 测试 😀.NPY")), contents(by_numpy("matrix.npy")));
}

TEST_P(Files, ReadsBigEndianAndFortranOrder) {
  const auto x = load_npy<int>(gpu(), by_numpy("big_endian_fortran.npy"));
  EXPECT_EQ(x.shape(), Shape({2, 3, 4}));
  EXPECT_EQ(x.download(), counting<int>(24));
  EXPECT_EQ(load_npz(gpu(), by_numpy("compressed.npz"), "big_endian").size(), 2);
  EXPECT_EQ(load_npz<ComplexF>(gpu(), by_numpy("compressed.npz"), "big_endian").cast<float>().download(),
            Floats({1, 2, 3, -4}));
}

TEST_P(Files, ReadsEveryTypeFromNumpysArchives) {
  const TemporaryFolder folder;
  const std::string path = by_numpy("compressed.npz");
  std::vector<AnyBuffer> columns;
  for (const std::string& name : npz_names(path)) {
    if (name == "bool") break;
    columns.push_back(load_npz(gpu(), path, name));
    EXPECT_EQ(to_string(columns.back().element()), name);
  }
  save_text(columns, folder.path("all.txt"));
  EXPECT_EQ(contents(folder.path("all.txt")),
            "0 0 0 0 0 0 0 0 0 0 0 0 0 0\n1 1 1 1 1 1 1 1 1 1 1 0 1 0\n2 2 2 2 2 2 2 2 2 2 2 0 2 0\n");
  EXPECT_EQ(load_npz<std::uint8_t>(gpu(), path, "bool").download(), std::vector<std::uint8_t>({0, 1, 1}));
  EXPECT_EQ(load_npz<float>(gpu(), path, "scalar").download(), Floats{7});
  EXPECT_EQ(load_npz(gpu(), path, "empty").shape(), Shape({0, 3}));
  EXPECT_EQ(npz_names(by_numpy("stored.npz")), Names({"Zoë 😀", "arr_0"}));
  EXPECT_EQ(load_npz<int>(gpu(), by_numpy("stored.npz"), "arr_0").download(), Ints({1, 2, 3}));
}

TEST_P(Files, ArchivesAndRawFilesRoundTrip) {
  const TemporaryFolder folder;
  const Stream stream = gpu().create_stream();
  const auto view = gpu().upload(counting<int>(1001)).cast_at<int>(1, {10, 100});
  for (const Compression compression : {Compression::none, Compression::deflate}) {
    save_npz({{"a/😀", view}, {"", gpu().allocate<float>(0)}}, folder.path("x.npz"), compression, stream);
    EXPECT_EQ(npz_names(folder.path("x.npz")), Names({"a/😀", ""}));
    EXPECT_EQ(load_npz<int>(gpu(), folder.path("x.npz"), "a/😀", stream).download(), counting(1000, 1));
    EXPECT_EQ(contents(folder.path("x.npz")).size() < 4000, compression == Compression::deflate);
  }
  save_raw(view, folder.path("x.raw"), stream);
  EXPECT_EQ(load_raw<int>(gpu(), folder.path("x.raw"), stream).download(), counting(1000, 1));
}

TEST_P(Files, TextHasARowForEachIndex) {
  const TemporaryFolder folder;
  const auto floats = gpu().upload(Floats{0.1F, -1e-30F, 3, 4.5});
  save_text({gpu().upload(Ints{-7, 8}), floats.reshape({2, 2}), floats.cast<ComplexF>()}, folder.path("x.csv"), ",");
  EXPECT_EQ(contents(folder.path("x.csv")), "-7,0.1,-1e-30,0.1,-1e-30\n8,3,4.5,3,4.5\n");
}

TEST_P(Files, BadFilesAreNamedWithTheCause) {
  const TemporaryFolder folder;
  const std::string archive = by_numpy("compressed.npz");
  const std::string cut_array = folder.write("cut.npy", contents(by_numpy("matrix.npy")).substr(0, 150));
  const std::string cut_archive = folder.write("cut.npz", contents(archive).substr(0, 2000));
  const std::string text = folder.write("text.npy", "1, 2, 3\n4, 5");
  EXPECT_RAISES(FileError, "missing.npy: No such file", load_npy(gpu(), folder.path("missing.npy")));
  EXPECT_RAISES(FileError, "cut.npy: it is truncated", load_npy(gpu(), cut_array));
  EXPECT_RAISES(FileError, "truncated", npz_names(cut_archive));
  EXPECT_RAISES(FileError, "not an .npy file", load_npy(gpu(), text));
  EXPECT_RAISES(FileError, "not an .npz file", npz_names(text));
  EXPECT_RAISES(FileError, "load it as .npz", load_npy(gpu(), archive));
  EXPECT_RAISES(FileError, "no array \"x\"; it has \"int8\"", load_npz(gpu(), archive, "x"));
  EXPECT_RAISES(FileError, "holds float64, not float32", load_npz<float>(gpu(), archive, "float64"));
  EXPECT_RAISES(FileError, "type '<f2'", load_npz(gpu(), archive, "float16"));
  EXPECT_RAISES(FileError, "type '|O'", load_npz(gpu(), archive, "object"));
  EXPECT_RAISES(FileError, "records", load_npz(gpu(), archive, "records"));
  EXPECT_RAISES(FileError, "12 bytes are not whole elements", load_raw<double>(gpu(), text));
}

TEST_P(Files, ARefusedSaveLeavesTheOldFile) {
  const TemporaryFolder folder;
  const std::string path = folder.write("old", "old");
  const auto x = gpu().allocate<int>(4);
  const auto gone = gpu().allocate<int>(4);
  gone.close();
  EXPECT_CLOSED(save_npz({{"x", x}, {"gone", gone}}, path));
  EXPECT_REFUSED("has 4 rows", save_text({x, x.slice(0, 3)}, path));
  EXPECT_REFUSED("separator", save_text({x}, path, ""));
  EXPECT_REFUSED("no columns", save_text({}, path));
  EXPECT_RAISES(FileError, "directory", save_npy(x, folder.path()));
  EXPECT_RAISES(FileError, "No such file", save_raw(x, folder.path("missing/x")));
  EXPECT_EQ(contents(path), "old");
}

}  // namespace
}  // namespace tercet::testing
