#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

namespace tercet::detail {

template <std::size_t Bytes>
struct InlineArena {
  InlineArena() {}  // NOLINT(modernize-use-equals-default): that would let callers zero the storage
  alignas(std::max_align_t) std::array<std::byte, Bytes> storage;
  std::pmr::monotonic_buffer_resource resource{storage.data(), Bytes, std::pmr::new_delete_resource()};
};

/// A vector whose first `N` elements need no allocation.
template <class T, std::size_t N>
class SmallVector : InlineArena<N * sizeof(T)>, public std::pmr::vector<T> {
 public:
  SmallVector() : std::pmr::vector<T>(&this->resource) { this->reserve(N); }
};

}  // namespace tercet::detail
