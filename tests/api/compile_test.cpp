#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Compile);

float result_of(const Device& gpu, const KernelModule& module) {
  const auto x = gpu.upload(Floats{4});
  module.launch("shift", Grid::items(1), x);
  return x.download()[0];
}

constexpr auto add_offset = "#include \"offset.h\"\nkernel void shift(global float* x) { *x += OFFSET; }\n";

TEST_P(Compile, FromAStringWithDefines) {
  const auto options = CompileOptions().define("FACTOR", 0.5F).define("OFFSET", -3).define("MINUS", "-");
  EXPECT_EQ(
      result_of(gpu(), gpu().compile("kernel void shift(global float* x) { *x = *x * FACTOR MINUS OFFSET; }", options)),
      5);
}

TEST_P(Compile, FromAFileWithItsIncludes) {
  EXPECT_EQ(result_of(gpu(), load("with_include.cl", CompileOptions().define("FACTOR", 2))), 19);
}

TEST_P(Compile, WithIncludeDirectoriesAndHeadersInMemory) {
  EXPECT_EQ(result_of(gpu(), gpu().compile(add_offset, CompileOptions().include_directory(data_path("kernels/parts")))),
            15);
  EXPECT_EQ(result_of(gpu(), gpu().compile(add_offset, CompileOptions().header("offset.h", "#define OFFSET 1"))), 5);
}

TEST_P(Compile, AChangedIncludeIsNotServedFromTheCache) {
  const TemporaryFolder folder;
  const std::string path = folder.write("shift.cl", add_offset);
  folder.write("offset.h", "#define OFFSET 1");
  EXPECT_EQ(result_of(gpu(), gpu().load(path)), 5);
  folder.write("offset.h", "#define OFFSET 2");
  EXPECT_EQ(result_of(gpu(), gpu().load(path)), 6);
}

TEST_P(Compile, AnErrorGivesFileLineAndText) {
  try {
    gpu().compile("kernel void f(global int* x) {\n  *x = missing;\n}", {.name = "broken.cl"});
    FAIL() << "it compiled";
  } catch (const CompileError& error) {
    EXPECT_EQ(error.file(), "broken.cl");
    EXPECT_EQ(error.line(), 2);
    EXPECT_NE(std::string(error.what()).find("undeclared identifier 'missing'"), std::string::npos);
  }
}

TEST_P(Compile, FilesWorkAsPeopleSaveThem) {
  const TemporaryFolder folder;
  folder.write("Zoë 测试 😀/offset.h", "\xEF\xBB\xBF// é\r\n#define OFFSET \\\r\n  3\r\n");
  const std::string path =
      folder.write("Zoë 测试 😀/SHIFT.CL",
                   "\xEF\xBB\xBF#include \"offset.h\"\r\nkernel void shift(global float* x) { *x += OFFSET; }");
  EXPECT_EQ(result_of(gpu(), gpu().load(path)), 7);
  EXPECT_RAISES(CompileError, "Zoë 测试 😀/bad.cl", gpu().load(folder.write("Zoë 测试 😀/bad.cl", "nonsense")));
}

TEST_P(Compile, AMissingOrUnknownFileIsRefused) {
  EXPECT_REFUSED("absent.cl", load("absent.cl"));
  EXPECT_REFUSED(".cubin", load("parts/base.h"));
}

TEST_P(Compile, ADefineStaysText) {
  EXPECT_REFUSED("define", gpu().compile("", CompileOptions().define("A", "1\n#include \"other.h\"")));
  EXPECT_REFUSED("define", gpu().compile("", CompileOptions().define("A -I/", "1")));
}

TEST_P(Compile, CudaKernelsLaunchByTheirSourceNames) {
  if (is(Backend::opencl)) {
    EXPECT_REFUSED("cannot run CUDA C++", load("basics.cu"));
    return;
  }
  const KernelModule module = load("basics.cu");
  const Grid grid = Grid::blocks(1).threads(3);
  const auto ints = gpu().upload(Ints{1, 2, 3});
  const auto floats = gpu().upload(Floats{1, 2, 3});
  module.launch("twice", grid, ints);
  module.launch("reverse", grid.shared_bytes(12), ints);
  module.launch("scale<int>", grid, ints, 10);
  module.launch("image::brighten", grid, floats, 1, 2);
  module.launch("brighten", grid, floats, 1, 1);
  module.launch("scale<float>", grid, floats, 0.5);
  EXPECT_EQ(ints.download(), (Ints{60, 40, 20}));
  EXPECT_EQ(floats.download(), (Floats{1.5, 1.5, 1.5}));
  EXPECT_REFUSED("block size", module.launch("twice", Grid::items(3), ints));
  EXPECT_REFUSED("float32", module.launch("twice", grid, floats));
}

TEST_P(Compile, PtxRunsOnCudaAlone) {
  if (!is(Backend::cuda)) {
    EXPECT_REFUSED("CUDA alone", load("add.ptx"));
    return;
  }
  const KernelModule module = load("add.ptx");
  const auto x = gpu().upload(Ints{1, 2, 3});
  module.launch("add", Grid::blocks(1).threads(2), x.slice(1, 2), 10);
  EXPECT_EQ(x.download(), (Ints{1, 12, 13}));
  EXPECT_REFUSED("takes 2 arguments", module.launch("add", Grid::blocks(1).threads(2), x));
  EXPECT_REFUSED("size", module.launch("add", Grid::blocks(1).threads(2), x, 1.0));
}

}  // namespace
}  // namespace tercet::testing
