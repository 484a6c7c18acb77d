#include "compiler_suite.h"

namespace tercet::testing {
namespace {

TERCET_CUDA_SUITE(CudaSource);

const Grid one = Grid::blocks(1).threads(1);

TEST_P(CudaSource, Language) { run_checks(gpu(), "language.cu"); }
TEST_P(CudaSource, WarpsAndAtomics) { run_checks(gpu(), "warps.cu"); }
TEST_P(CudaSource, Intrinsics) { run_checks(gpu(), "intrinsics.cu"); }
TEST_P(CudaSource, HalfPrecision) { run_checks(gpu(), "half.cu"); }
TEST_P(CudaSource, CooperativeGroups) { run_checks(gpu(), "groups.cu"); }
TEST_P(CudaSource, StandardHeaders) { run_checks(gpu(), "headers.cu"); }

TEST_P(CudaSource, AWholeProgramLoadsWithoutItsHostCode) {
  const KernelModule module = gpu().load(kernel_path("program.cu"));
  EXPECT_EQ(module.kernel_names(), (std::vector<std::string>{"app::apply<float>", "increment"}));
  const auto x = gpu().upload(Floats{1, 2, 3});
  module.variable<float>("scale").copy_from(Floats{0.25F});
  module.launch("app::apply<float>", Grid::blocks(1).threads(64), x, 2);
  module.launch("increment", one, x);
  EXPECT_EQ(x.download(), (Floats{11.5, 11, 3}));
  EXPECT_REFUSED("exceeds the 64", module.launch("app::apply<float>", Grid::blocks(1).threads(65), x, 2));
  EXPECT_REFUSED("int32", module.launch("increment", one, gpu().upload(Ints{1})));
}

TEST_P(CudaSource, VariablesAreReadAndWrittenByName) {
  const KernelModule module = gpu().compile_cuda(R"(
    __constant__ int weights[2] = {3, 4};
    namespace totals { static __device__ int sum = 100; }
    __device__ double unused;
    __global__ void weigh(int x) { totals::sum += weights[0] * x + weights[1]; })");
  EXPECT_EQ(module.variable<int>("weights").download(), (Ints{3, 4}));
  module.variable<int>("weights").copy_from(Ints{10, 1});
  module.launch("weigh", one, 5);
  EXPECT_EQ(module.variable<int>("totals::sum").download(), Ints{151});
  EXPECT_EQ(module.variable<double>("unused").download(), std::vector<double>{0});
}

TEST_P(CudaSource, InstancesHaveTheNamesTheyWereRequestedBy) {
  constexpr auto source = R"(
    typedef unsigned Word;
    template <class T, int step = 1> __global__ void add(T* x) { *x += step; }
    template <class T> __device__ void helper() {})";
  const KernelModule module = gpu().compile_cuda(source, CompileOptions().instantiate("add<Word, 2*3>"));
  const auto x = gpu().upload(Ints{0});
  module.launch("add<Word, 2*3>", one, x);
  module.launch("add<int>", one, x);
  EXPECT_EQ(x.download(), Ints{7});
  EXPECT_RAISES(CompileError, "Missing", module.kernel("add<Missing>"));
  EXPECT_RAISES(CompileError, "helper<int>", module.kernel("helper<int>"));
}

TEST_P(CudaSource, AnErrorInDeviceCodeHasItsLineAmongHostCode) {
  const auto compile = [&](const std::string& device_code) {
    return [=, this] { gpu().compile_cuda("#include <vector>\nint host() { std::vector<int> v; }\n" + device_code); };
  };
  expect_error(compile("__global__ void k(int* x) {\n *x = missing; }"), 4, "missing");
  expect_error(compile("struct S { flaot x; };\n__global__ void k(S* s) { s->x = 1; }"), 3, "flaot");
  expect_error(compile("__device__ int f(int) { return 1; }\n__device__ int f(float) { return typo; }\n"
                       "__global__ void k(int* x) { *x = f(1.0F); }"),
               4, "typo");
  expect_error(compile("\nstatic_assert(sizeof(int) == 2, \"too wide\");\n__global__ void k() {}"), 4, "too wide");
  expect_error(compile("#error no tile size\n__global__ void k() {}"), 3, "no tile size");
  expect_error(compile("void open() { {\n}\n__global__ void k() {}"), 3, "never closed");
}

TEST_P(CudaSource, DefinesLeaveTheHeadersAlone) {
  const auto options = CompileOptions().define("T", "int").define("A", 2).define("NDEBUG");
  const auto x = gpu().allocate<int>(1);
  gpu()
      .compile_cuda(
          "#include <algorithm>\n#include <limits>\n"
          "__global__ void k(T* p) { assert(*p == 9); *p = std::min(A, std::numeric_limits<T>::max()); }",
          options)
      .launch("k", one, x);
  EXPECT_EQ(x.download(), Ints{2});
}

TEST_P(CudaSource, WithoutHostCodeEveryErrorCounts) {
  expect_error([&] { gpu().compile_cuda("__global__ void k() {}\n__device__ int f() { return typo; }"); }, 2, "typo");
  expect_error([&] { gpu().compile_cuda("\n#include \"tuning.h\"\n__global__ void k() {}"); }, 2, "tuning.h");
}

class EmulatedCuda : public ::testing::Test {
 protected:
  void expect_refusal(const std::string& statement, const std::string& words, const std::string& before = "") {
    const std::string source = before + "\n__global__ void k(float* x) {\n" + statement + "\n}\nint main() {}";
    expect_error([&] { emulator.compile_cuda(source); }, 3, words);
  }

  Device emulator = Device::open("emulator", {.capture_output = true});
};

TEST_F(EmulatedCuda, WhatIsNotSupportedIsNamed) {
  expect_refusal(R"(asm("mov.f32 %0, 0f00000000;" : "=f"(*x));)", "inline PTX");
  expect_refusal(R"(long t; asm("mov.u64 %0, %globaltimer;" : "=l"(t));)", "inline PTX");
  expect_refusal("*x = tex2D<float>(0, 1, 2);", "textures");
  expect_refusal("*x = tex1Dfetch(image, 0);", "textures", "texture<float, 1, cudaReadModeElementType> image;");
  expect_refusal("child<<<1, 1>>>();", "dynamic parallelism", "__global__ void child() {}");
  expect_refusal("x = (float*)malloc(4);", "device heap");
  expect_refusal("cooperative_groups::this_grid().sync();", "grid-wide barrier", "#include <cooperative_groups.h>");
  expect_refusal("cub::BlockReduce<float, 32> sum;", "CUB", "#include <cub/cub.cuh>");
  expect_refusal("*x = elsewhere();", "never defined", "__device__ float elsewhere();");
  expect_refusal("*x = on_host();", "__host__ function", "float on_host() { return 1; }");
}

TEST_F(EmulatedCuda, PrintfAndAssertWork) {
  const KernelModule module = emulator.compile_cuda(R"(__global__ void say(int n) {
    printf("%d %5.2f %s %lld %c%%\n", n, 1.5F, "text", 1LL << 40, 'x');
    assert(n < 5);
  })");
  module.launch("say", one, 3);
  EXPECT_EQ(emulator.take_output(), "3  1.50 text 1099511627776 x%\n");
  EXPECT_RAISES(KernelFaultError, "source.cu:3", module.launch("say", one, 5), emulator.synchronize());
}

}  // namespace
}  // namespace tercet::testing
