#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>

#include "tercet/buffer.h"
#include "tercet/kernel_arg.h"

// Reductions, prefix sums and histograms. On one device, the same input gives the same bits on every run.

namespace tercet {

/// A NaN is both the minimum and the maximum. A position is 0-based, and is that of the first of equals.
enum class Reduction : std::uint8_t { sum, product, min, max, argmin, argmax, mean };

/// Reduces all of `x` to one number of type `element`, and waits for it.
TERCET_API void reduce_to_host(const AnyBuffer& x, HostOutput result, const Element& element, Reduction reduction,
                               const Stream& stream = {});

/// The same for the values of an expression, as `map` takes it, which are never stored.
TERCET_API void map_reduce_to_host(std::string_view expression, std::span<const KernelArg> operands, HostOutput result,
                                   const Element& element, Reduction reduction, const Stream& stream = {});

// These do not wait, so they can be recorded. Results are converted to the type of `output`, which may overlap `x`.

/// Reduces all of `x` to the first element of `output`.
TERCET_API void reduce_into(const AnyBuffer& x, const AnyBuffer& output, Reduction reduction,
                            const Stream& stream = {});

/// `output` is flat, or has the shape of `x` with the axis left out or of length 1. Axis -1 is the last.
TERCET_API void reduce_along(const AnyBuffer& x, const AnyBuffer& output, Reduction reduction, int axis,
                             const Stream& stream = {});

/// output[i] = x[0] + ... + x[i], added in the type of `output`.
TERCET_API void inclusive_sum(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});

/// output[i] = x[0] + ... + x[i - 1], added in the type of `output`.
TERCET_API void exclusive_sum(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream = {});

/// Counts the values from `low` to `high` in equal bins, one for each 32- or 64-bit integer of `counts`. A bin includes
/// its lower edge, and the last one `high` too.
TERCET_API void histogram(const AnyBuffer& x, const AnyBuffer& counts, double low, double high,
                          const Stream& stream = {});

#ifndef SWIG

/// Reduces all of `x`, and waits for the result. A double result makes floats add up as doubles.
template <DeviceValue Result>
Result reduce_as(const AnyBuffer& x, Reduction reduction, const Stream& stream = {}) {
  Result result{};
  reduce_to_host(x, {&result, sizeof result}, element_of<Result>(), reduction, stream);
  return result;
}

/// `map_reduce<float>("abs(x - y)", {x, y}, Reduction::max)`.
template <DeviceValue Result>
Result map_reduce(std::string_view expression, std::initializer_list<KernelArg> operands, Reduction reduction,
                  const Stream& stream = {}) {
  Result result{};
  map_reduce_to_host(expression, operands, {&result, sizeof result}, element_of<Result>(), reduction, stream);
  return result;
}

/// Integers widen to 64 bits.
template <class T>
using SumOf =
    std::conditional_t<std::is_integral_v<T>, std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>, T>;

template <class T>
using MeanOf = std::conditional_t<std::is_integral_v<T>, double, T>;

template <class T>
SumOf<T> sum(const Buffer<T>& x, const Stream& stream = {}) {
  return reduce_as<SumOf<T>>(x, Reduction::sum, stream);
}

template <class T>
SumOf<T> product(const Buffer<T>& x, const Stream& stream = {}) {
  return reduce_as<SumOf<T>>(x, Reduction::product, stream);
}

template <class T>
MeanOf<T> mean(const Buffer<T>& x, const Stream& stream = {}) {
  return reduce_as<MeanOf<T>>(x, Reduction::mean, stream);
}

template <class T>
T min(const Buffer<T>& x, const Stream& stream = {}) {
  return reduce_as<T>(x, Reduction::min, stream);
}

template <class T>
T max(const Buffer<T>& x, const Stream& stream = {}) {
  return reduce_as<T>(x, Reduction::max, stream);
}

inline std::int64_t argmin(const AnyBuffer& x, const Stream& stream = {}) {
  return reduce_as<std::int64_t>(x, Reduction::argmin, stream);
}

inline std::int64_t argmax(const AnyBuffer& x, const Stream& stream = {}) {
  return reduce_as<std::int64_t>(x, Reduction::argmax, stream);
}

#endif

}  // namespace tercet
