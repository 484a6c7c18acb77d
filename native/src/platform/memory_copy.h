#pragma once

#include <cstdint>

namespace tercet::platform {

enum class Stores : std::uint8_t {
  cached,
  streaming,  ///< Straight to memory, with no read of the destination and no copy left in a core's cache.
};

void copy_memory(void* destination, const void* source, std::int64_t bytes, Stores stores);

}  // namespace tercet::platform
