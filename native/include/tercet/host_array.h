#pragma once

#include <cstddef>
#include <cstdint>
#include <ranges>
#include <type_traits>

namespace tercet {

/// Memory that a garbage collector may move. A copy locks it for short spells, on the calling thread, and never waits
/// for a device while it holds the lock.
class MovableMemory {
 public:
  virtual ~MovableMemory() = default;
  virtual void* lock() = 0;
  virtual void unlock() noexcept = 0;
};

/// Ordinary host memory, borrowed for one call.
template <class Byte>
struct HostArray {
  Byte* data = nullptr;
  std::int64_t bytes = 0;
  MovableMemory* movable = nullptr;  ///< If set, the array starts `offset` bytes into this, and `data` is unused.
  std::int64_t offset = 0;

  HostArray() = default;
  HostArray(std::conditional_t<std::is_const_v<Byte>, const void*, void*> start, std::int64_t size)
      : data(static_cast<Byte*>(start)), bytes(size) {}
  HostArray(MovableMemory& memory, std::int64_t start, std::int64_t size)
      : bytes(size), movable(&memory), offset(start) {}
  template <std::ranges::contiguous_range Range>
  explicit HostArray(Range&& range)  // NOLINT(*-forwarding-reference-overload): constrained to ranges
      : HostArray(std::ranges::data(range), std::ranges::size(range) * sizeof(std::ranges::range_value_t<Range>)) {}

  /// A part of the array. The caller keeps it in range.
  HostArray part(std::int64_t start, std::int64_t size) const {
    return movable != nullptr ? HostArray(*movable, offset + start, size) : HostArray(data + start, size);
  }
};

using HostInput = HostArray<const std::byte>;
using HostOutput = HostArray<std::byte>;

}  // namespace tercet
