#include "tercet/shape.h"

#include <algorithm>

#include "core/checks.h"

namespace tercet {

Shape::Shape(std::span<const std::int64_t> lengths) : rank_(static_cast<int>(lengths.size())) {
  if (lengths.empty() || lengths.size() > max_rank) {
    detail::fail("shape", "it has ", lengths.size(), " axes, and must have 1 to ", max_rank);
  }
  std::ranges::copy(lengths, lengths_.begin());
  bool empty = false;
  for (const std::int64_t length : lengths) {
    if (length < 0) detail::fail("shape", *this, " has a negative length");
    empty = empty || length == 0;
    // Leaving zeros out keeps the product of any of the lengths within 64 bits.
    count_ = detail::checked_product("shape", count_, std::max<std::int64_t>(length, 1));
  }
  if (empty) count_ = 0;
}

std::string to_string(const Shape& shape) { return detail::cat('(', detail::join(shape.lengths()), ')'); }

}  // namespace tercet
