#include <fstream>
#include <sstream>

#include "compile/build.h"
#include "compiler_suite.h"

// Compiles for NVIDIA's GPUs, without one.

namespace tercet::testing {
namespace {

using compile::Program;
using compile::Target;

Program build(const std::string& name, const std::string& source, Target target, int architecture = 90) {
  const auto language = name.ends_with(".cl") ? compile::Language::opencl_c : compile::Language::cuda;
  return compile::build({language, target, architecture, source, {.name = name}});
}

std::vector<std::string> declarations(const Program& program) {
  std::vector<std::string> all;
  for (const auto& kernel : program.kernels) {
    std::string& text = all.emplace_back(kernel.name);
    for (const auto& parameter : kernel.parameters) text += ", " + parameter.type_name;
  }
  for (const auto& variable : program.variables) all.push_back(variable.name);
  return all;
}

class Nvrtc : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      build("empty.cu", "", Target::cuda);
    } catch (const DeviceUnavailableError& error) {
      ASSERT_FALSE(is_required("emulator")) << error.what();
      GTEST_SKIP() << error.what();
    }
  }
};

TEST_F(Nvrtc, CompilesEveryTestFileThatTheEmulatorDoes) {
  int compared = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data_path(""))) {
    if (entry.path().extension() != ".cu") continue;
    SCOPED_TRACE(entry.path());
    const std::string source = (std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str();
    const Program on_gpu = build(entry.path(), source, Target::cuda);
    EXPECT_TRUE(on_gpu.has_signatures);
    EXPECT_EQ(declarations(on_gpu), declarations(build(entry.path(), source, Target::emulator_checked)));
    for (const auto& kernel : on_gpu.kernels) {
      EXPECT_NE(on_gpu.code.find(".text." + kernel.symbol + '\0'), std::string::npos) << kernel.symbol;
    }
    ++compared;
  }
  EXPECT_GE(compared, 8);
}

TEST_F(Nvrtc, InlinePtxKeepsItsSignature) {
  const Program program =
      build("lane.cu", R"(__global__ void lane(int* x) { asm("mov.u32 %0, %%laneid;" : "=r"(*x)); })", Target::cuda);
  EXPECT_EQ(declarations(program), std::vector<std::string>{"lane, int*"});
}

TEST_F(Nvrtc, WhatOnlyItCanReadCompilesWithoutSignatures) {
  const std::string kernel = "#include <cuda_bf16.h>\n__global__ void widen(__nv_bfloat16* x, float* y) { *y = *x; }\n";
  for (const std::string host : {"", "#include <iostream>\nint main() { std::cout << 1; }"}) {
    const Program program = build("widen.cu", kernel + host, Target::cuda);
    EXPECT_FALSE(program.has_signatures);
    EXPECT_NE(program.code.find(".text._Z5widenP13__nv_bfloat16Pf"), std::string::npos);
  }
}

TEST_F(Nvrtc, ANamespaceThatOnlyItKnowsStaysInUse) {
  const std::string source = R"(
    #include <mma.h>
    using namespace nvcuda;
    using namespace of_the_host;
    __global__ void clear() { wmma::fragment<wmma::accumulator, 16, 16, 16, float> c; wmma::fill_fragment(c, 0); }
    int main() { clear<<<1, 32>>>(); })";
  EXPECT_NE(build("clear.cu", source, Target::cuda).code.find(".text._Z5clearv"), std::string::npos);
}

TEST_F(Nvrtc, AHeaderThatItHasButCannotReadIsLeftOut) {
  const std::string source = R"(
    #include <thrust/device_vector.h>
    __global__ void fetch(cudaTextureObject_t image, float* x) { *x = tex1Dfetch<float>(image, 0); })";
  EXPECT_NE(build("fetch.cu", source, Target::cuda).code.find(".text._Z5fetchyPf"), std::string::npos);
}

TEST_F(Nvrtc, ItsOwnErrorsHaveFileAndLine) {
  const std::string source = "int main() {\n}\n__global__ void k() {\n  __shfl_sync(1);\n}";
  expect_error([&] { build("Zoë (1).cu", source, Target::cuda); }, 4, "Zoë (1).cu(4): error");
}

TEST_F(Nvrtc, AGpuNewerThanItGetsPtx) {
  EXPECT_NE(build("k.cu", "__global__ void k() {}", Target::cuda, 990).code.find(".entry _Z1kv"), std::string::npos);
}

TEST(Ptx, NeedsNothingFromOutside) {
  const std::string path = kernel_path("builtins.cl");
  const std::string source = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  for (const int architecture : {61, 90, 120}) {
    const std::string ptx = build(path, source, Target::cuda, architecture).code;
    EXPECT_NE(ptx.find(".entry vector_math("), std::string::npos);
    EXPECT_EQ(ptx.find(".extern"), std::string::npos);
  }
}

}  // namespace
}  // namespace tercet::testing
