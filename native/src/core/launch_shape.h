#pragma once

#include <string_view>

#include "backends/resources.h"
#include "tercet/device_info.h"

namespace tercet::detail {

/// Checks a grid against the kernel and the device, and picks a block size if it has none. The result has no arguments
/// yet, and an item count of 0 if there is nothing to run.
backend::Launch shape_launch(std::string_view operation, const Grid& grid, const compile::KernelSignature& signature,
                             const backend::Kernel& kernel, const DeviceInfo& device);

inline bool is_empty(const backend::Launch& launch) {
  return launch.items[0] == 0 || launch.items[1] == 0 || launch.items[2] == 0;
}

}  // namespace tercet::detail
