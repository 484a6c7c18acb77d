#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "tercet/layout.h"

// Lists that cross as arrays of words.

namespace tercet::glue {

/// Each word is the address of an `AnyBuffer`, which the caller keeps alive.
template <class Handle>
std::vector<Handle> buffers_at(std::span<const std::int64_t> words) {
  std::vector<Handle> buffers;
  buffers.reserve(words.size());
  for (const std::int64_t word : words) buffers.emplace_back(*reinterpret_cast<const AnyBuffer*>(word));
  return buffers;
}

/// Each takes four words: its fields, in order.
inline std::vector<Padding> paddings_in(std::span<const std::int64_t> words) {
  std::vector<Padding> paddings;
  for (; words.size() >= 4; words = words.subspan(4)) {
    paddings.push_back({words[0], words[1], std::bit_cast<double>(words[2]), std::bit_cast<double>(words[3])});
  }
  return paddings;
}

}  // namespace tercet::glue
