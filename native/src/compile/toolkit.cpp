#include "compile/toolkit.h"

#include <nvrtc.h>

#include <filesystem>

#include "core/text.h"
#include "platform/identity.h"
#include "platform/shared_library.h"
#include "platform/system.h"
#include "tercet/error.h"

namespace tercet::compile {
namespace {

namespace fs = std::filesystem;

/// The headers of NVRTC's own installation if it has some, else those of a CUDA Toolkit.
std::vector<std::string> find_headers(const fs::path& nvrtc) {
  const fs::path prefix = nvrtc.parent_path().parent_path();
  for (const fs::path& root :
       {prefix, prefix.parent_path() / "cuda_runtime", fs::path(platform::environment("CUDA_PATH")),
        fs::path(platform::environment("CUDA_HOME")), fs::path("/usr/local/cuda")}) {
    std::error_code unreadable;
    if (!root.empty() && fs::exists(root / "include/cuda_fp16.h", unreadable)) {
      return {root / "include", root / "include/cccl"};
    }
  }
  return {};
}

Toolkit load_toolkit() {
  platform::SharedLibrary library(platform::with_cuda_toolkit_paths({"libnvrtc.so.13", "libnvrtc.so.12"}));
  TERCET_DECLARE_ENTRY(nvrtcVersion)
  TERCET_BIND_ENTRY(nvrtcVersion)
  int major = 0;
  int minor = 0;
  if (nvrtcVersion == nullptr || nvrtcVersion(&major, &minor) != NVRTC_SUCCESS) {
    detail::fail<DeviceUnavailableError>("compile", "CUDA C++ on a CUDA device needs NVRTC 12 or 13 (", library.error(),
                                         "); install the CUDA Toolkit, or set CUDA_PATH to its folder");
  }
  const std::string path = platform::binary_path(reinterpret_cast<const void*>(nvrtcVersion));
  return {path, major * 100 + minor, find_headers(path)};
}

}  // namespace

const Toolkit& find_toolkit() {
  static const Toolkit& toolkit = *new Toolkit(load_toolkit());  // Other threads may compile while the host exits.
  return toolkit;
}

}  // namespace tercet::compile
