// Shifts, transposition, padding, the median filter and random numbers, on a square.

#include "work.h"

namespace tercet::bench {

Work prepare_layout(const std::string& work, const Device& gpu, std::int64_t side) {
  const Element element = element_of(work.ends_with("_bytes") ? ElementType::int8 : ElementType::float32);
  const auto on = [&](const auto& call, std::int64_t output_side) -> Work {
    return
        [=, x = view(gpu, element, {side, side}), y = view(gpu, element, {output_side, output_side})] { call(x, y); };
  };
  const Padding sides{side / 4, side / 4 - 1};
  const std::vector padding = {sides, sides};
  const std::int64_t padded = side + sides.before + sides.after;
  if (work == "transpose" || work == "transpose_bytes") return on([](auto& x, auto& y) { transpose(x, y); }, side);
  if (work == "fft_shift") return on([](auto& x, auto& y) { fft_shift(x, y); }, side);
  if (work == "shift_in_place") return on([](auto& x, auto&) { fft_shift(x, x); }, 0);
  if (work == "pad_constant" || work == "pad_bytes") return on([=](auto& x, auto& y) { pad(x, y, padding); }, padded);
  if (work == "pad_reflect") return on([=](auto& x, auto& y) { pad(x, y, padding, PadMode::reflect); }, padded);
  if (work == "median_3x3") return on([](auto& x, auto& y) { median_filter(x, y, 3, 3); }, side);
  if (work == "random_uniform") return on([](auto& x, auto&) { random_uniform(x, {1}); }, 0);
  if (work == "random_normal") return on([](auto& x, auto&) { random_normal(x, {1}); }, 0);
  return {};
}

}  // namespace tercet::bench
