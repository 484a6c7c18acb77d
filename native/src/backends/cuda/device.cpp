#include <array>

#include "backends/backend.h"
#include "backends/cuda/fft.h"
#include "backends/cuda/module.h"
#include "backends/cuda/stream.h"
#include "core/text.h"

namespace tercet::backend {
namespace cuda {
namespace {

using detail::cat;

class OwnMemory : public Memory {
 public:
  OwnMemory(const Context& context, CUdeviceptr address, std::int64_t bytes)
      : Memory(address, bytes, true), owned_(context, api().cuMemFree, address) {}

 private:
  Owned<CUdeviceptr> owned_;
};

class HostMemory : public PinnedMemory {
 public:
  HostMemory(const Context& context, CUresult (*release)(void*), void* address, std::int64_t bytes)
      : owned_(context, release, address), mapped_(device_address(address), bytes, true) {}

  std::byte* data() override { return static_cast<std::byte*>(owned_.get()); }
  Memory* mapped() override { return mapped_.handle != 0 ? &mapped_ : nullptr; }

 private:
  static CUdeviceptr device_address(void* host) {
    CUdeviceptr address = 0;
    return api().cuMemHostGetDevicePointer(&address, host, 0) == CUDA_SUCCESS ? address : 0;
  }

  Owned<void*> owned_;
  Memory mapped_;
};

class CudaDevice : public Device {
 public:
  explicit CudaDevice(Context& context) : context_(context) { context.start(); }

  Traits traits() const override {
    Traits traits;
    traits.target = compile::Target::cuda;
    traits.cuda_architecture = context_.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                               context_.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    traits.inline_upload_bytes = 64 << 10;  // The driver writes these into its command buffer.
    return traits;
  }

  NativeDevice native_handle() const override {
    return {static_cast<std::uintptr_t>(context_.device), reinterpret_cast<std::uintptr_t>(context_.handle())};
  }

  std::unique_ptr<Memory> allocate(std::int64_t bytes) override {
    const Current current(context_);
    CUdeviceptr address = 0;
    context_.check(api().cuMemAlloc(&address, bytes), "allocate");
    return std::make_unique<OwnMemory>(context_, address, bytes);
  }

  std::unique_ptr<Memory> wrap(const NativeBuffer& native, std::int64_t bytes) override {
    const Current current(context_);
    const CUdeviceptr address = native.handle + native.offset;
    for (const CUdeviceptr end : {address, address + bytes - 1}) {
      unsigned type = 0;
      int ordinal = 0;
      std::array which = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
      std::array<void*, 2> answers = {&type, &ordinal};
      context_.check(api().cuPointerGetAttributes(which.size(), which.data(), answers.data(), end), "wrap");
      if (type == 0 || (type == CU_MEMORYTYPE_DEVICE && ordinal != context_.device)) {
        detail::fail("wrap", "the ", bytes, " bytes at address ", address, " are not memory of cuda:", context_.device);
      }
    }
    return std::make_unique<Memory>(address, bytes, true);
  }

  std::unique_ptr<PinnedMemory> allocate_pinned(std::int64_t bytes) override {
    const Current current(context_);
    void* address = nullptr;
    context_.check(api().cuMemHostAlloc(&address, bytes, CU_MEMHOSTALLOC_DEVICEMAP), "pin host memory");
    return std::make_unique<HostMemory>(context_, api().cuMemFreeHost, address, bytes);
  }

  std::unique_ptr<PinnedMemory> pin(void* memory, std::int64_t bytes) override {
    const Current current(context_);
    context_.check(api().cuMemHostRegister(memory, bytes, 0), "pin host memory");
    return std::make_unique<HostMemory>(context_, api().cuMemHostUnregister, memory, bytes);
  }

  std::unique_ptr<Stream> create_stream() override { return cuda::create_stream(context_); }
  std::unique_ptr<Recorder> create_recorder() override { return cuda::create_recorder(context_); }

  std::unique_ptr<Stream> wrap_stream(std::uintptr_t native) override {
    return cuda::wrap_stream(context_, reinterpret_cast<CUstream>(native));
  }

  std::unique_ptr<Module> load(compile::Program& program, compile::Language language) override {
    return load_module(context_, program, language);
  }

  std::unique_ptr<FftPlan> plan_fft(const FftProblem& problem) override {
    return std::make_unique<CufftPlan>(context_, problem);
  }

 private:
  Context& context_;
};

DeviceInfo describe_device(const Context& context) {
  std::array<char, 256> name{};
  std::size_t memory = 0;
  api().cuDeviceGetName(name.data(), name.size() - 1, context.device);
  api().cuDeviceTotalMem(&memory, context.device);
  const auto three = [&](CUdevice_attribute x) {
    const auto at = [&](int axis) { return context.attribute(static_cast<CUdevice_attribute>(x + axis)); };
    return Dim3{at(0), at(1), at(2)};
  };

  DeviceInfo info;
  info.id = cat("cuda:", context.device);
  info.name = name.data();
  info.backend = Backend::cuda;
  info.driver = cat("NVIDIA CUDA ", api().version / 1000, '.', api().version % 1000 / 10);
  info.is_gpu = true;
  info.memory_bytes = info.max_allocation_bytes = static_cast<std::int64_t>(memory);
  info.compute_units = context.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  info.max_threads_per_block = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  info.max_shared_bytes = context.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  info.max_block = three(CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
  info.max_grid = three(CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  return info;
}

}  // namespace
}  // namespace cuda

Discovery discover_cuda() {
  using cuda::api;
  using detail::cat;
  if (!api().is_installed) return {{}, cat("CUDA needs NVIDIA's driver, which is not installed (", api().error, ')')};
  if (!api().error.empty() || api().version < 12000) {
    return {{}, "NVIDIA's driver is older than CUDA 12: update it, or open \"opencl\" or \"emulator\"", true};
  }
  int count = 0;
  CUresult result = api().cuInit(0);
  if (result == CUDA_SUCCESS) result = api().cuDeviceGetCount(&count);
  if (result == CUDA_ERROR_NO_DEVICE || result == CUDA_ERROR_STUB_LIBRARY || (result == CUDA_SUCCESS && count == 0)) {
    return {{}, "NVIDIA's driver sees no GPU: check nvidia-smi and CUDA_VISIBLE_DEVICES"};
  }
  if (result != CUDA_SUCCESS) {
    return {{},
            cat("NVIDIA's driver did not start: ", cuda::describe(result), "; check nvidia-smi, or open \"emulator\""),
            true};
  }

  Discovery found;
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    CUdevice device = 0;
    api().cuDeviceGet(&device, ordinal);
    const auto context = std::make_shared<cuda::Context>(device);
    found.devices.push_back({cuda::describe_device(*context),
                             [context](const DeviceOptions&) { return std::make_unique<cuda::CudaDevice>(*context); }});
  }
  return found;
}

}  // namespace tercet::backend
