#pragma once

#include <cstdint>

#include "tercet/element.h"

namespace tercet::glue {

/// An element crosses as one word: type | alignment << 8 | size << 32.
inline Element unpack_element(std::int64_t word) {
  return {static_cast<ElementType>(word & 0xff), static_cast<std::int32_t>(word >> 32),
          static_cast<std::int32_t>((word >> 8) & 0xffffff)};
}

}  // namespace tercet::glue
