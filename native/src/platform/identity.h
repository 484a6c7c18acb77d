#pragma once

#include <string>

namespace tercet::platform {

/// The file that the code or data at `address` was loaded from; empty if there is none.
std::string binary_path(const void* address);

/// Differs between processors for which different code would be generated.
std::string cpu_identity();

}  // namespace tercet::platform
