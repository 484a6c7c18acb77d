// Reductions and element-wise operations.

#include "work.h"

namespace tercet::bench {
namespace {

constexpr std::int64_t row_length = 4096;

/// The numbers 0 to 255 in no order, as the baselines have them.
template <class T>
Buffer<T> scattered(const Device& gpu, std::int64_t count) {
  const auto x = view<T>(gpu, count);
  map("index() * index() * 2654435761 >> 20 & 255", {}, x);
  return x;
}

template <class T>
Work prefix_sum(const Device& gpu, std::int64_t size) {
  return [x = scattered<T>(gpu, size), out = view<T>(gpu, size)] { inclusive_sum(x, out); };
}

template <class T>
Work count_values(const Device& gpu, std::int64_t size) {
  return [x = scattered<T>(gpu, size), counts = view<int>(gpu, 256)] { histogram(x, counts, 0, 256); };
}

Work sum_along(const Device& gpu, std::int64_t size, int axis) {
  const auto x = scattered<float>(gpu, size).reshape({size / row_length, row_length});
  return [=, out = view<float>(gpu, x.shape()[1 - axis])] { reduce_along(x, out, Reduction::sum, axis); };
}

Work on_floats(const std::string& work, const Device& gpu, std::int64_t size) {
  const std::int64_t offset = work == "add_offset" ? 1 : 0;
  const auto x = scattered<float>(gpu, size + offset).slice(offset, size);
  const auto y = scattered<float>(gpu, size);
  if (work == "multiply_add_2d") {
    const Shape shape = {size / row_length, row_length};
    const Region half = {{shape[0], row_length / 2}, {0, 1}, {0, 1000}};
    return [=, x = x.reshape(shape), y = y.reshape(shape)] { multiply_add_region(2, x, 0.5, y, half); };
  }
  const auto out = view<float>(gpu, size);
  if (work == "map") return [=] { map("a * x + y", {2.0F, x, y}, out); };
  return [=] { add(x, y, out); };
}

}  // namespace

Work prepare_arrays(const std::string& work, const Device& gpu, std::int64_t size) {
  using Complex = std::complex<float>;
  if (work == "sum") return [x = scattered<float>(gpu, size)] { sum(x); };
  if (work == "max_int") return [x = scattered<int>(gpu, size)] { max(x); };
  if (work == "argmax") return [x = scattered<float>(gpu, size)] { argmax(x); };
  if (work == "prefix_int") return prefix_sum<int>(gpu, size);
  if (work == "prefix_long") return prefix_sum<std::int64_t>(gpu, size);
  if (work == "prefix_float") return prefix_sum<float>(gpu, size);
  if (work == "histogram_byte") return count_values<std::uint8_t>(gpu, size);
  if (work == "histogram_float") return count_values<float>(gpu, size);
  if (work == "sum_rows" || work == "sum_columns") return sum_along(gpu, size, work == "sum_rows" ? 1 : 0);
  if (work == "add" || work == "add_offset" || work == "map" || work == "multiply_add_2d") {
    return on_floats(work, gpu, size);
  }
  if (work == "convert") {
    return [x = scattered<std::uint8_t>(gpu, size), out = view<float>(gpu, size)] { convert(x, out); };
  }
  if (work != "multiply_2x2") return {};
  return [x = scattered<Complex>(gpu, size), y = scattered<Complex>(gpu, size), out = view<Complex>(gpu, size)] {
    multiply_2x2(x, y, out);
  };
}

}  // namespace tercet::bench
