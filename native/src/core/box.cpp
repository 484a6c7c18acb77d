#include "core/box.h"

#include "core/checks.h"

namespace tercet::detail {

Box locate(const Operation& operation, std::string_view side, const Shape& array, const Element& element,
           const std::vector<std::int64_t>& origin, const Shape& extent) {
  const int rank = extent.rank();
  if (rank > 3 || array.rank() != rank || (!origin.empty() && std::ssize(origin) != rank)) {
    operation.refuse("the ", side, " has shape ", array, " and origin (", join(origin), "), and the region ", extent,
                     "; all three need the same number of axes, 1 to 3");
  }
  Box box;
  Dim3 pitch = {};
  std::int64_t stride = element.size;
  for (int fast = 0; fast < 3; ++fast) {
    pitch[fast] = stride;
    const int axis = rank - 1 - fast;
    if (axis < 0) continue;
    const std::int64_t start = origin.empty() ? 0 : origin[axis];
    if (start < 0 || extent[axis] > array[axis] - start) {
      operation.refuse("a region of ", extent, " at (", join(origin), ") leaves the ", side, " of shape ", array);
    }
    box.extent[fast] = extent[axis];
    box.offset += start * stride;
    stride = checked_product(operation.name(), stride, array[axis]);
  }
  box.extent[0] *= element.size;
  box.row_pitch = pitch[1];
  box.slice_pitch = pitch[2];
  return box;
}

}  // namespace tercet::detail
