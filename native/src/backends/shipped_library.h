#pragma once

#include <string>

#include "platform/shared_library.h"

namespace tercet::backend {

/// Loads one of the BLAS libraries that lie beside this one. Throws DeviceUnavailableError.
platform::SharedLibrary load_shipped_library(const std::string& file);

}  // namespace tercet::backend
