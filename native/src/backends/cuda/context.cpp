#include "backends/cuda/context.h"

#include "backends/fault_advice.h"
#include "core/text.h"
#include "tercet/error.h"

namespace tercet::backend::cuda {
namespace {

bool is_permanent(CUresult result) {
  return result == CUDA_ERROR_ILLEGAL_ADDRESS || result == CUDA_ERROR_LAUNCH_TIMEOUT || result == CUDA_ERROR_ASSERT ||
         (result >= CUDA_ERROR_HARDWARE_STACK_ERROR && result <= CUDA_ERROR_LAUNCH_FAILED);
}

}  // namespace

void Context::start() {
  std::call_once(started_, [&] {
    const CUresult result = api().cuDevicePrimaryCtxRetain(&handle_, device);
    if (result != CUDA_SUCCESS) {
      detail::fail<DeviceUnavailableError>("open", "cuda:", device, " did not start: ", describe(result),
                                           "; nvidia-smi shows who else is using it");
    }
  });
  raise_fault();
}

int Context::attribute(CUdevice_attribute which) const {
  int value = 0;
  api().cuDeviceGetAttribute(&value, which, device);
  return value;
}

void Context::note(CUresult result) noexcept {
  CUresult none = CUDA_SUCCESS;
  if (result != CUDA_SUCCESS) first_fault_.compare_exchange_strong(none, result);
}

void Context::raise_fault() const {
  const CUresult fault = first_fault_.load(std::memory_order_relaxed);
  if (fault == CUDA_SUCCESS) return;
  throw KernelFaultError(detail::cat("a kernel on cuda:", device, " faulted with ", describe(fault),
                                     ", and this process cannot use that GPU again. ", fault_advice),
                         {});
}

void Context::raise(CUresult result, std::string_view operation) {
  if (is_permanent(result)) note(result);
  raise_fault();
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    detail::fail<OutOfDeviceMemoryError>(operation, "cuda:", device,
                                         " is out of memory; close buffers that are no longer needed");
  }
  detail::fail<Error>(operation, describe(result));
}

}  // namespace tercet::backend::cuda
