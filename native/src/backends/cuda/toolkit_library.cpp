#include "backends/cuda/toolkit_library.h"

#include "backends/cuda/api.h"
#include "core/text.h"
#include "tercet/error.h"

namespace tercet::backend::cuda {

platform::SharedLibrary ToolkitLibrary::load() const {
  std::vector<std::string> names = {file_in_cuda_12};
  if (!api().is_installed || api().version >= 13000) names.insert(names.begin(), file_in_cuda_13);
  platform::SharedLibrary library(platform::with_cuda_toolkit_paths(names));
  require(library);
  return library;
}

void ToolkitLibrary::require(const platform::SharedLibrary& library) const {
  if (library.error().empty()) return;
  detail::fail<DeviceUnavailableError>(
      "load", "NVIDIA's ", name, " is needed (", library.error(),
      "); install it, and name its folder in LD_LIBRARY_PATH or its toolkit in CUDA_PATH");
}

}  // namespace tercet::backend::cuda
