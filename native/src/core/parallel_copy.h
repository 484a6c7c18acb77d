#pragma once

#include <cstdint>

#include "platform/memory_copy.h"

namespace tercet::detail {

/// Copies host memory with the help of the process's copy threads, which sleep when there is nothing to copy.
void parallel_copy(void* destination, const void* source, std::int64_t bytes,
                   platform::Stores stores = platform::Stores::cached);

}  // namespace tercet::detail
