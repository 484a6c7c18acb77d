#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tercet/any_buffer.h"

namespace tercet {

/// (x, y, z), fastest first.
using Dim3 = std::array<std::int64_t, 3>;

/// How many work-items a launch runs. The launch checks it.
struct TERCET_API Grid {
  Dim3 size = {1, 1, 1};
  bool counts_blocks = false;  ///< Whether `size` is in blocks or in work-items.
  std::optional<Dim3> block;
  std::int64_t dynamic_shared_bytes = 0;

  /// Exactly this many work-items. The library picks the block size unless `threads` does.
  static Grid items(std::int64_t x, std::int64_t y = 1, std::int64_t z = 1) { return {{x, y, z}, false, {}, 0}; }

  /// This many blocks; `threads` must follow.
  static Grid blocks(std::int64_t x, std::int64_t y = 1, std::int64_t z = 1) { return {{x, y, z}, true, {}, 0}; }

  /// One work-item per element: x is the last axis, y the one before, and z all the others together.
  static Grid over(const Shape& shape);
  static Grid over(const AnyBuffer& buffer) { return over(buffer.shape()); }

  Grid threads(std::int64_t x, std::int64_t y = 1, std::int64_t z = 1) const {
    return {size, counts_blocks, Dim3{x, y, z}, dynamic_shared_bytes};
  }

  /// The size of `extern __shared__`, or of an OpenCL C kernel's one `local` pointer, which then takes no argument.
  Grid shared_bytes(std::int64_t bytes) const { return {size, counts_blocks, block, bytes}; }
};

}  // namespace tercet
