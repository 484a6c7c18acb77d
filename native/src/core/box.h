#pragma once

#include "core/operation.h"
#include "core/transfer.h"

namespace tercet::detail {

/// One side of a region, in bytes.
struct Box {
  Dim3 extent = {1, 1, 1};  ///< (bytes, rows, slices).
  std::int64_t offset = 0;
  std::int64_t row_pitch = 0;
  std::int64_t slice_pitch = 0;

  std::int64_t bytes() const { return extent[0] * extent[1] * extent[2]; }
  std::int64_t span() const { return (extent[2] - 1) * slice_pitch + (extent[1] - 1) * row_pitch + extent[0]; }
  bool is_packed() const { return span() == bytes(); }

  backend::BoxView in(const backend::View& array) const { return {array.part(offset, span()), row_pitch, slice_pitch}; }
  backend::BoxView packed_in(const backend::View& view) const { return {view, extent[0], extent[0] * extent[1]}; }

  HostLayout layout() const {
    return is_packed() ? HostLayout{} : HostLayout{extent[0], extent[1], row_pitch, slice_pitch};
  }
};

/// Copies within one device. The two must not overlap.
void copy_box(Operation& operation, const backend::BoxView& destination, const backend::BoxView& source,
              const Dim3& extent);

/// Refuses a region that does not lie within the array. `side` is "source" or "destination".
Box locate(const Operation& operation, std::string_view side, const Shape& array, const Element& element,
           const std::vector<std::int64_t>& origin, const Shape& extent);

}  // namespace tercet::detail
