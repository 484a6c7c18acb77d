#include "plain_cuda.h"

#include <array>

#include "plain.h"

namespace tercet::bench::plain {
namespace {

using vendor::cufft;

std::shared_ptr<void> pageable(std::int64_t bytes) {
  const auto array = std::make_shared<std::vector<char>>(bytes, 1);
  return {array, array->data()};
}

std::shared_ptr<void> pinned(std::int64_t bytes) {
  stream();
  void* memory = nullptr;
  check(cuda().cuMemHostAlloc(&memory, bytes, 0));
  return {memory, cuda().cuMemFreeHost};
}

std::shared_ptr<cufftHandle> plan(std::vector<int> lengths, cufftType type, std::int64_t batch, CUstream on) {
  cufftHandle handle = 0;
  check(required(cufft).cufftPlanMany(&handle, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr,
                                      1, 0, type, static_cast<int>(batch)));
  check(cufft().cufftSetStream(handle, on));
  return {new cufftHandle(handle), [](const cufftHandle* owned) {
            cufft().cufftDestroy(*owned);
            delete owned;
          }};
}

std::vector<int> square(std::int64_t side) { return std::vector(2, static_cast<int>(side)); }

Round fft_arrays(const std::vector<int>& lengths, std::int64_t batch, std::int64_t bytes) {
  const auto data = on_device(bytes);
  return timed(
      [=, fft = plan(lengths, CUFFT_C2C, batch, nullptr), input = pageable(bytes), output = pageable(bytes)] {
        check(cuda().cuMemcpyHtoD(address(data), input.get(), bytes));
        check(cufft().cufftExecC2C(*fft, as<cufftComplex>(data), as<cufftComplex>(data), CUFFT_FORWARD));
        check(cuda().cuMemcpyDtoH(output.get(), address(data), bytes));
      },
      wait_for_default_stream);
}

constexpr const char* add_kernel = R"(
.version 7.0
.target sm_70
.address_size 64
.visible .entry add(.param .u64 x, .param .u32 amount) {
  .reg .b32 %index, %value, %amount;
  .reg .b64 %address;
  ld.param.u64 %address, [x];
  ld.param.u32 %amount, [amount];
  mov.u32 %index, %tid.x;
  mad.wide.u32 %address, %index, 4, %address;
  ld.global.u32 %value, [%address];
  add.s32 %value, %value, %amount;
  st.global.u32 [%address], %value;
  ret;
})";

}  // namespace

Round upload(std::int64_t bytes) {
  const auto device = on_device(bytes);
  return timed([=, host = pageable(bytes)] { check(cuda().cuMemcpyHtoD(address(device), host.get(), bytes)); },
               wait_for_default_stream);
}

Round download(std::int64_t bytes) {
  const auto device = on_device(bytes);
  return timed([=, host = pageable(bytes)] { check(cuda().cuMemcpyDtoH(host.get(), address(device), bytes)); },
               wait_for_default_stream);
}

Round pinned_upload(std::int64_t bytes) {
  const auto device = on_device(bytes);
  return timed(
      [=, host = pinned(bytes)] { check(cuda().cuMemcpyHtoDAsync(address(device), host.get(), bytes, stream())); },
      wait);
}

Round pinned_download(std::int64_t bytes) {
  const auto device = on_device(bytes);
  return timed(
      [=, host = pinned(bytes)] { check(cuda().cuMemcpyDtoHAsync(host.get(), address(device), bytes, stream())); },
      wait);
}

Round device_copy(std::int64_t traffic) {
  const auto source = on_device(traffic / 2);
  const auto destination = on_device(traffic / 2);
  return timed([=] { check(cuda().cuMemcpyDtoDAsync(address(destination), address(source), traffic / 2, stream())); },
               wait);
}

Round allocate(std::int64_t bytes) {
  stream();
  return timed(
      [=] {
        CUdeviceptr memory = 0;
        check(cuda().cuMemAlloc(&memory, bytes));
        check(cuda().cuMemFree(memory));
      },
      wait);
}

Round launch(std::int64_t launches) {
  const auto x = on_device(32 * sizeof(int));
  CUmodule loaded = nullptr;
  CUfunction function = nullptr;
  check(cuda().cuModuleLoadData(&loaded, add_kernel));
  check(cuda().cuModuleGetFunction(&function, loaded, "add"));
  return timed(
      [=, on = stream(), module = std::shared_ptr<CUmod_st>(loaded, cuda().cuModuleUnload)] {
        CUdeviceptr memory = address(x);
        int amount = 1;
        std::array<void*, 2> arguments = {&memory, &amount};
        for (std::int64_t i = 0; i < launches; ++i) {
          check(cuda().cuLaunchKernel(function, 1, 1, 1, 32, 1, 1, 0, on, arguments.data(), nullptr));
        }
      },
      wait);
}

Round iamax(std::int64_t count) {
  const auto x = on_device(count * 4);
  cublasHandle_t handle = nullptr;
  check(required(vendor::cublas).cublasCreate(&handle));
  return timed(
      [=, blas = std::shared_ptr<cublasContext>(handle, vendor::cublas().cublasDestroy)] {
        int position = 0;
        check(vendor::cublas().cublasIsamax(blas.get(), static_cast<int>(count), as<float>(x), 1, &position));
      },
      wait);
}

Round fft_batch(std::int64_t batch) {
  const auto input = on_device(batch * fft_length * 8);
  const auto output = on_device(batch * fft_length * 8);
  return timed(
      [=, fft = plan({fft_length}, CUFFT_C2C, batch, stream())] {
        check(cufft().cufftExecC2C(*fft, as<cufftComplex>(input), as<cufftComplex>(output), CUFFT_FORWARD));
      },
      wait);
}

Round fft_r2c(std::int64_t side) {
  const auto signal = on_device(side * side * 4);
  const auto spectrum = on_device(side * (side / 2 + 1) * 8);
  return timed(
      [=, fft = plan(square(side), CUFFT_R2C, 1, stream())] {
        check(cufft().cufftExecR2C(*fft, as<float>(signal), as<cufftComplex>(spectrum)));
      },
      wait);
}

Round fft_c2r(std::int64_t side) {
  const auto signal = on_device(side * side * 4);
  const auto spectrum = on_device(side * (side / 2 + 1) * 8);
  return timed(
      [=, fft = plan(square(side), CUFFT_C2R, 1, stream())] {
        check(cufft().cufftExecC2R(*fft, as<cufftComplex>(spectrum), as<float>(signal)));
      },
      wait);
}

Round fft_batch_arrays(std::int64_t batch) { return fft_arrays({fft_length}, batch, batch * fft_length * 8); }

Round fft_image_arrays(std::int64_t side) { return fft_arrays(square(side), 1, side * side * 8); }

double peak_memory_bandwidth() {
  int kilohertz = 0;
  int bits = 0;
  check(cuda().cuDeviceGetAttribute(&kilohertz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 0));
  check(cuda().cuDeviceGetAttribute(&bits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 0));
  return 2 * 1e3 * kilohertz * bits / 8;
}

}  // namespace tercet::bench::plain
