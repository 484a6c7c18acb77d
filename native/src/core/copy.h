#pragma once

#include <span>

#include "core/operation.h"

namespace tercet::detail {

/// Copies `source.bytes` bytes within one device. The two may overlap.
void copy(Operation& operation, const backend::View& destination, const backend::View& source);

/// A copy of `source` that nothing else uses.
backend::View duplicate(Operation& operation, const backend::View& source);

/// Repeats `value` through the view.
void fill(Operation& operation, const backend::View& destination, std::span<const std::byte> value);

inline void fill_zeros(Operation& operation, const backend::View& destination) {
  const std::byte zero{};
  fill(operation, destination, {&zero, 1});
}

/// Refuses an array that is not whole elements, or has no memory.
template <class Byte>
void require_elements(std::string_view operation, const HostArray<Byte>& array, const Element& element) {
  if (array.bytes < 0 || array.offset < 0 || array.bytes % element.size != 0) {
    fail(operation, "an array of ", array.bytes, " bytes is not a whole number of ", element, " elements");
  }
  if (array.bytes > 0 && array.data == nullptr && array.movable == nullptr) fail(operation, "the array is null");
}

inline void require_same_element(std::string_view operation, const Element& source, const Element& destination) {
  if (source.type != destination.type || source.size != destination.size) {
    fail(operation, "the source holds ", source, " and the destination ", destination, "; cast one of them");
  }
}

}  // namespace tercet::detail
