#include "backends/cuda/module.h"

#include <array>

#include "backends/cuda/foreign_code.h"
#include "core/small_vector.h"
#include "core/text.h"
#include "tercet/error.h"

namespace tercet::backend::cuda {
namespace {

class CudaModule : public Module {
 public:
  CudaModule(Context& context, compile::Program& program, compile::Language language)
      : context_(context),
        module_(context, api().cuModuleUnload),
        is_portable_(language == compile::Language::opencl_c) {
    const Current current(context);
    std::array<char, 8192> log{};
    std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size() - 1)};
    const CUresult result = api().cuModuleLoadDataEx(module_.out(), checked_image(program.code), options.size(),
                                                     options.data(), values.data());
    if (result == CUDA_ERROR_INVALID_PTX || result == CUDA_ERROR_INVALID_IMAGE || result == CUDA_ERROR_INVALID_SOURCE ||
        result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
      detail::fail<CompileError>("load", "NVIDIA's driver refused the code: ", describe(result), '\n', log.data());
    }
    context.check(result, "load");
    if (!program.has_signatures) program.kernels = inspect_kernels(context, module_.get(), program.kernels);
    program.code = {};
  }

  std::unique_ptr<Kernel> kernel(const compile::KernelSignature& signature) override {
    const Current current(context_);
    CUfunction function = nullptr;
    context_.check(api().cuModuleGetFunction(&function, module_.get(), signature.symbol.c_str()),
                   "load " + signature.name);
    return std::make_unique<CudaKernel>(context_, function, is_portable_);
  }

  std::unique_ptr<Memory> variable(const std::string& symbol) override {
    const Current current(context_);
    CUdeviceptr address = 0;
    std::size_t bytes = 0;
    const CUresult result = api().cuModuleGetGlobal(&address, &bytes, module_.get(), symbol.c_str());
    if (result == CUDA_ERROR_NOT_FOUND || result == CUDA_ERROR_INVALID_VALUE) return nullptr;
    context_.check(result, "variable");
    return std::make_unique<Memory>(address, bytes, true);
  }

 private:
  Context& context_;
  Owned<CUmodule> module_;
  bool is_portable_;
};

}  // namespace

CudaKernel::CudaKernel(Context& context, CUfunction function, bool is_portable)
    : context_(context), function_(function), is_portable_(is_portable) {
  const auto attribute = [&](CUfunction_attribute which) {
    int value = 0;
    context.check(api().cuFuncGetAttribute(&value, which, function), "load");
    return value;
  };
  max_threads = attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  static_shared_bytes = attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
}

void CudaKernel::launch(CUstream stream, const Launch& launch) {
  if (launch.dynamic_shared_bytes + static_shared_bytes > 48 << 10) {
    std::call_once(large_shared_memory_allowed_, [&] {
      const int most = context_.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) - static_shared_bytes;
      context_.check(api().cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, most),
                     "launch");
    });
  }
  detail::SmallVector<std::uint64_t, 24> addresses;
  detail::SmallVector<const void*, 24> parameters;
  addresses.reserve(launch.arguments.size());
  for (const Argument& argument : launch.arguments) {
    // With no memory the offset is 0 for a null pointer, and a `local` pointer's place.
    addresses.push_back(argument.view.memory != nullptr ? argument.view.address() : argument.view.offset);
    parameters.push_back(argument.value != nullptr ? argument.value : &addresses.back());
  }
  if (is_portable_) parameters.push_back(launch.items.data());
  const CUresult result = api().cuLaunchKernel(
      function_, launch.blocks[0], launch.blocks[1], launch.blocks[2], launch.threads[0], launch.threads[1],
      launch.threads[2], launch.dynamic_shared_bytes, stream, const_cast<void**>(parameters.data()), nullptr);
  if (result != CUDA_SUCCESS) context_.check(result, "launch " + signature->name);
}

std::unique_ptr<Module> load_module(Context& context, compile::Program& program, compile::Language language) {
  return std::make_unique<CudaModule>(context, program, language);
}

}  // namespace tercet::backend::cuda
