#include "backends/shipped_library.h"

#include <filesystem>

#include "core/text.h"
#include "platform/identity.h"
#include "tercet/error.h"

namespace tercet::backend {
namespace {

// Worked out as the library loads: it may have come by a relative path, and the host may change folder.
const std::string& own_path = *new std::string(platform::binary_path(reinterpret_cast<void*>(&load_shipped_library)));

}  // namespace

platform::SharedLibrary load_shipped_library(const std::string& file) {
  platform::SharedLibrary library({std::filesystem::path(own_path).replace_filename(file).string()});
  if (!library) {
    detail::fail<DeviceUnavailableError>("BLAS", file, " did not load (", library.error(),
                                         "); it comes with Tercet, and must lie beside ", own_path);
  }
  return library;
}

}  // namespace tercet::backend
