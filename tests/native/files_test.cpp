// Damaged files, failing disks and the file system's own features.

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <functional>
#include <sstream>

#include "support/suite.h"

namespace tercet::testing {
namespace {

namespace fs = std::filesystem;

std::string contents(const std::string& path) { return (std::ostringstream() << std::ifstream(path).rdbuf()).str(); }

class FileSystem : public ::testing::Test {
 protected:
  AnyBuffer load_with_header(const std::string& header, char version = 1) {
    const std::string length = std::string{static_cast<char>(header.size() + 1), '\0', '\0', '\0'};
    const std::string start = std::string("\x93NUMPY") + version + '\0' + length.substr(0, version == 1 ? 2 : 4);
    return load_npy(gpu, folder.write("made.npy", start + header + '\n' + std::string(64, '\0')));
  }

  const Device gpu = Device::open("emulator", {.memory_limit = 64 << 20});
  const TemporaryFolder folder;
};

/// Makes writes fail past a size, as on a full disk.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &previous_);
    const rlimit limit{bytes, previous_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &previous_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit previous_{};
};

TEST_F(FileSystem, HeadersOfOtherWritersOpen) {
  EXPECT_EQ(load_with_header(R"({"shape":(2L,3L),"fortran_order":True,"descr":"=u2"})").shape(), Shape({2, 3}));
  EXPECT_EQ(load_with_header("{'descr': '<f8', 'fortran_order': False, 'shape': (8,), }", 2).size(), 8);
  EXPECT_EQ(load_with_header("{'descr': '>i1', 'fortran_order': True, 'shape': (0, 4), }", 3).size(), 0);
}

TEST_F(FileSystem, WrongHeadersTakeNoMemory) {
  const auto with_shape = [&](const std::string& shape) {
    load_with_header("{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + "}");
  };
  EXPECT_RAISES(FileError, "8 bytes are missing", with_shape("(9,)"));
  EXPECT_RAISES(FileError, "truncated", with_shape("(4611686018427387904,)"));
  EXPECT_RAISES(FileError, "64 bits", with_shape("(4294967296, 4294967296)"));
  EXPECT_RAISES(FileError, "9 axes", with_shape("(1, 1, 1, 1, 1, 1, 1, 1, 1)"));
  EXPECT_RAISES(FileError, "damaged", with_shape("(-1,)"));
  EXPECT_RAISES(FileError, "damaged", with_shape("(99999999999999999999,)"));
  EXPECT_RAISES(FileError, "damaged", load_with_header("{'descr': '<f8', 'descr': '<f8', 'shape': (1,)}"));
  EXPECT_RAISES(FileError, "version 4.0", load_with_header("{}", 4));
  std::string moved = contents(data_path("files/matrix.npy"));
  EXPECT_RAISES(FileError, "line ends", load_npy(gpu, folder.write("crlf.npy", moved.insert(127, "\r"))));
}

TEST_F(FileSystem, NoCutOrChangedByteGivesOtherValues) {
  const Ints values = counting<int>(40);
  for (const Compression compression : {Compression::none, Compression::deflate}) {
    save_npz({{"x", gpu.upload(values)}}, folder.path("whole.npz"), compression);
    const std::string whole = contents(folder.path("whole.npz"));
    for (std::size_t i = 0; i < whole.size(); ++i) {
      for (const char change : {'\0', '\x01', '\xff'}) {
        std::string damaged = whole.substr(0, change == 0 ? i : whole.size());
        if (change != 0) damaged[i] = static_cast<char>(damaged[i] ^ change);
        try {
          EXPECT_EQ(load_npz<int>(gpu, folder.write("damaged.npz", damaged), "x").download(), values) << i;
        } catch (const FileError& error) {
          EXPECT_NE(std::string(error.what()).find("damaged.npz"), std::string::npos);
        }
      }
    }
  }
  EXPECT_EQ(gpu.memory_usage().in_use_bytes, 0);
}

TEST_F(FileSystem, ArraysLongerThanAPieceRoundTrip) {
  const Ints values = counting<int>(2'500'001);
  const auto x = gpu.upload(values);
  save_npz({{"x", x}}, folder.path("x.npz"));
  EXPECT_TRUE(load_npz<int>(gpu, folder.path("x.npz"), "x").download() == values);
  save_text({x.slice(0, 100'000), x.slice(0, 300'000).reshape({100'000, 3})}, folder.path("x.txt"));
  EXPECT_TRUE(contents(folder.path("x.txt")).ends_with("\n99999 299997 299998 299999\n"));
}

TEST_F(FileSystem, AFullDiskLeavesTheOldFileAndNothingElse) {
  const std::string path = folder.write("old", "old");
  const auto x = gpu.upload(noise<float>(5000));
  const std::vector<std::function<void()>> saves = {[&] { save_raw(x, path); }, [&] { save_npy(x, path); },
                                                    [&] { save_text({x}, path); }, [&] { save_npz({{"x", x}}, path); },
                                                    [&] { save_npz({{"x", x}}, path, Compression::deflate); }};
  for (const auto& save : saves) {
    save();
    for (const auto limit : {std::uintmax_t{10}, fs::file_size(path) / 2, fs::file_size(path) - 1}) {
      folder.write("old", "old");
      EXPECT_RAISES(FileError, "too large", const FileSizeLimit full(limit); save());
      EXPECT_EQ(contents(path), "old");
      EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
    }
  }
}

TEST_F(FileSystem, ASaveKeepsLinksAndPermissions) {
  const std::string target = folder.write("data/target", "old");
  fs::permissions(target, fs::perms(0640));
  fs::create_symlink("data/target", folder.path("link"));
  save_raw(gpu.upload(std::string("new")), folder.path("link"));
  EXPECT_TRUE(fs::is_symlink(folder.path("link")));
  EXPECT_EQ(contents(target), "new");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms(0640));
}

TEST_F(FileSystem, OddPathsAndNamesAreRefused) {
  const auto x = gpu.allocate<int>(3);
  const std::string path = folder.path("x.npz");
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_RAISES(FileError, "not a regular file", load_npy(gpu, folder.path("pipe")));
  EXPECT_RAISES(FileError, "not a regular file", save_npy(x, folder.path("pipe")));
  EXPECT_REFUSED("zero byte", save_npy(x, path + '\0' + "more"));
  EXPECT_REFUSED("named \"x\"", save_npz({{"x", x}, {"x", x}}, path));
  EXPECT_REFUSED("65531 bytes", save_npz({{std::string(65532, 'x'), x}}, path));
  EXPECT_REFUSED("12-byte struct", save_npy(x.cast<std::array<int, 3>>(), path));
  EXPECT_REFUSED("cannot be recorded", gpu.record([&](const Stream& stream) { save_npy(x, path, stream); }));
  EXPECT_FALSE(fs::exists(path));
  save_npz({}, path);
  EXPECT_RAISES(FileError, "it has none", load_npz(gpu, path, "x"));
  save_npz({{std::string(65531, 'x'), x}}, path);
  EXPECT_EQ(npz_names(path).at(0), std::string(65531, 'x'));
}

}  // namespace
}  // namespace tercet::testing
