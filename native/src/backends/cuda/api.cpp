#include "backends/cuda/api.h"

#include "core/text.h"

namespace tercet::backend::cuda {

Api::Api() {
  platform::SharedLibrary library({"libcuda.so.1"});
  is_installed = static_cast<bool>(library);
  TERCET_CUDA_ENTRIES(TERCET_BIND_ENTRY)
  // CUDA 13's header renames this to a symbol that drivers before 12.8 lack.
  library.bind(event_elapsed_time, "cuEventElapsedTime");
  error = library.error();
  TERCET_CUDA_INSPECTION_ENTRIES(TERCET_BIND_ENTRY)
  can_inspect = library.error().empty();
  if (error.empty()) cuDriverGetVersion(&version);
}

std::string describe(CUresult result) {
  const char* name = nullptr;
  const char* meaning = nullptr;
  api().cuGetErrorName(result, &name);
  api().cuGetErrorString(result, &meaning);
  if (name == nullptr || meaning == nullptr) return detail::cat("CUDA error ", static_cast<int>(result));
  return detail::cat(name, " (", meaning, ')');
}

}  // namespace tercet::backend::cuda
