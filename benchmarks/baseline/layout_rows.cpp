#include "rows.h"

namespace tercet::bench {

/// The size is the side of a square of floats, or of bytes. Padding adds a quarter of it before each axis, and one less
/// after.
void add_layout_rows(std::vector<Row>& rows) {
  for (const std::int64_t side : {256, 8191, 8192}) {
    const std::string label = std::to_string(side) + " x " + std::to_string(side);
    const std::int64_t bytes = side * side * 4;
    const std::int64_t padded_side = side + side / 4 * 2 - 1;
    for (const char* work : {"transpose", "fft_shift"})
      rows.push_back(against_device_copy(work, side, label, 2 * bytes));
    for (const char* work : {"pad_constant", "pad_reflect"}) {
      rows.push_back(against_device_copy(work, side, label, bytes + padded_side * padded_side * 4));
    }
    if (side % 2 != 0) continue;
    rows.push_back(against_device_copy("shift_in_place", side, label, 2 * bytes));
    for (const auto& [work, traffic] :
         {std::pair{"median_3x3", 2 * bytes}, {"random_uniform", bytes}, {"random_normal", bytes}}) {
      rows.push_back(against_device_copy(work, side, label, traffic));
      rows.back().target = 0;
    }
  }
  constexpr std::int64_t side = 16384;
  constexpr std::int64_t padded_side = side + side / 2 - 1;
  rows.push_back(against_device_copy("transpose_bytes", side, "16384 x 16384", 2 * side * side));
  rows.push_back(against_device_copy("pad_bytes", side, "16384 x 16384", side * side + padded_side * padded_side));
}

}  // namespace tercet::bench
