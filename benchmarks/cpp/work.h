#pragma once

#include <tercet/tercet.h>

#include <functional>
#include <string>

#include "bench.h"

namespace tercet::bench {

using Work = std::function<void()>;

/// Zeros, at the row's offset into an allocation.
inline AnyBuffer view(const Device& gpu, const Element& element, const Shape& shape) {
  return gpu.allocate(element, shape.count() + bench_offset()).cast_at(bench_offset(), element, shape);
}

template <class T>
Buffer<T> view(const Device& gpu, const Shape& shape) {
  return Buffer<T>(view(gpu, element_of<T>(), shape));
}

// Each gives an empty function for work of another topic.

Work prepare_layout(const std::string& work, const Device& gpu, std::int64_t side);
Work prepare_arrays(const std::string& work, const Device& gpu, std::int64_t size);
Work prepare_blas(const std::string& work, const Device& gpu, std::int64_t n);
Work prepare_sweep(const std::string& work, const Device& gpu, std::int64_t size);

}  // namespace tercet::bench
