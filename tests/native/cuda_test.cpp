#include <fstream>
#include <thread>

#include "support/suite.h"
#include "vendor/vendor.h"

namespace tercet::testing {
namespace {

using vendor::check;
using vendor::cuda;

class Cuda : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (!IsSkipped() && !HasFailure()) vendor::use_first_gpu();
  }
};
INSTANTIATE_TEST_SUITE_P(, Cuda, ::testing::Values("cuda"), device_label);

template <class T, class Pointee>
void compare_with_cublas(const Device& gpu, cublasStatus_t (*largest)(cublasHandle_t, int, const Pointee*, int, int*),
                         std::type_identity_t<decltype(largest)> smallest) {
  cublasHandle_t handle = nullptr;
  check(vendor::cublas().cublasCreate(&handle));
  const auto all = gpu.upload(noise<T>(9'000'010));
  for (const int count : {1, 33, 4097, 3'000'001}) {
    for (const int stride : {1, 3}) {
      const auto x = all.slice(stride, all.size() - stride);
      const auto* address = vendor::pointer<Pointee>(x.native_handle().handle);
      int expected = 0;
      check(largest(handle, count, address, stride, &expected));
      EXPECT_EQ(gpu.blas().iamax(x, count, stride), expected);
      check(smallest(handle, count, address, stride, &expected));
      EXPECT_EQ(gpu.blas().iamin(x, count, stride), expected);
    }
  }
  check(vendor::cublas().cublasDestroy(handle));
}

TEST_P(Cuda, IamaxAndIaminAgreeWithCublas) {
  const vendor::Cublas& blas = vendor::cublas();
  compare_with_cublas<float>(gpu(), blas.cublasIsamax, blas.cublasIsamin);
  compare_with_cublas<double>(gpu(), blas.cublasIdamax, blas.cublasIdamin);
  compare_with_cublas<ComplexF>(gpu(), blas.cublasIcamax, blas.cublasIcamin);
  compare_with_cublas<ComplexD>(gpu(), blas.cublasIzamax, blas.cublasIzamin);
}

TEST_P(Cuda, TheCallersMemoryAndStreamAreUsedAndNotOwned) {
  CUdeviceptr memory = 0;
  CUstream stream = nullptr;
  Ints values = {1, 2, 3, 4};
  check(cuda().cuMemAlloc(&memory, 16));
  check(cuda().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  check(cuda().cuMemcpyHtoDAsync(memory, values.data(), 16, stream));
  load("basics.cl")
      .launch(gpu().wrap_stream(reinterpret_cast<std::uintptr_t>(stream)), "twice", Grid::items(3),
              gpu().wrap<int>({memory, 4}, 3));
  EXPECT_REFUSED("not memory of cuda", gpu().wrap<int>({reinterpret_cast<std::uintptr_t>(values.data())}, 4));
  gpu().close();

  check(cuda().cuMemcpyDtoHAsync(values.data(), memory, 16, stream));
  check(cuda().cuStreamSynchronize(stream));
  EXPECT_EQ(values, (Ints{1, 4, 6, 8}));
  EXPECT_EQ(cuda().cuStreamDestroy(stream), CUDA_SUCCESS);
  EXPECT_EQ(cuda().cuMemFree(memory), CUDA_SUCCESS);
}

TEST_P(Cuda, TheCallersCurrentContextStaysAsItWas) {
  std::jthread([&] {
    const auto x = gpu().upload(std::vector<ComplexF>(8, 1));
    gpu().plan_fft(FftSpec::complex(Precision::single, 8)).forward(x, x);
    EXPECT_EQ(gpu().blas().iamax(x), 1);
    gpu().close();
    CUcontext current = nullptr;
    check(cuda().cuCtxGetCurrent(&current));
    EXPECT_EQ(current, nullptr);
  });
}

std::string assemble(const std::string& ptx_path) {
  std::string ptx;
  std::getline(std::ifstream(ptx_path), ptx, '\0');
  CUlinkState link = nullptr;
  void* image = nullptr;
  std::size_t bytes = 0;
  check(cuda().cuLinkCreate(0, nullptr, nullptr, &link));
  check(cuda().cuLinkAddData(link, CU_JIT_INPUT_PTX, ptx.data(), ptx.size() + 1, "add", 0, nullptr, nullptr));
  check(cuda().cuLinkComplete(link, &image, &bytes));
  std::string cubin(static_cast<const char*>(image), bytes);
  check(cuda().cuLinkDestroy(link));
  return cubin;
}

TEST_P(Cuda, ACubinRunsAndATruncatedOneIsRefused) {
  const std::string cubin = assemble(data_path("kernels/add.ptx"));
  const auto x = gpu().upload(Ints{1, 2});
  const KernelModule module = gpu().load(TemporaryFolder().write("ADD.CUBIN", cubin));
  module.launch("add", Grid::blocks(1).threads(2), x, 5);
  EXPECT_EQ(x.download(), (Ints{6, 7}));
  EXPECT_REFUSED("takes 2 arguments", module.launch("add", Grid::blocks(1).threads(2), x));
  for (const std::size_t length : {std::size_t{0}, std::size_t{10}, cubin.size() / 2}) {
    EXPECT_THROW(gpu().load_from_memory("cut.cubin", cubin.substr(0, length)), CompileError);
  }
}

}  // namespace
}  // namespace tercet::testing
