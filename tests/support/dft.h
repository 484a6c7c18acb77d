#pragma once

#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "support/data.h"

// The FFT tests' reference: the defining sum, in long double.

namespace tercet::testing {

/// Transforms each consecutive array of these lengths. `sign` is -1 for forward and 1 for inverse.
template <class T>
std::vector<ComplexD> direct_dft(const std::vector<T>& input, std::span<const std::int64_t> lengths, int sign) {
  using Exact = std::complex<long double>;
  std::vector<ComplexD> data(input.begin(), input.end());
  std::int64_t stride = 1;
  for (auto axis = lengths.rbegin(); axis != lengths.rend(); stride *= *axis++) {
    const std::int64_t n = *axis;
    std::vector<Exact> roots(n);
    for (std::int64_t k = 0; k < n; ++k)
      roots[k] = std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * k / n);
    std::vector<ComplexD> next(data.size());
    for (std::int64_t i = 0; i < std::ssize(data); ++i) {
      const std::int64_t k = i / stride % n;
      Exact sum = 0;
      for (std::int64_t j = 0; j < n; ++j) sum += Exact(data[i + (j - k) * stride]) * roots[j * k % n];
      next[i] = ComplexD(sum);
    }
    data.swap(next);
  }
  return data;
}

/// The first n/2+1 elements of each row of n.
inline std::vector<ComplexD> half_spectrum(const std::vector<ComplexD>& full, std::int64_t n) {
  std::vector<ComplexD> half;
  for (std::int64_t i = 0; i < std::ssize(full); ++i) {
    if (i % n <= n / 2) half.push_back(full[i]);
  }
  return half;
}

/// NumPy's irfftn, unnormalised: the real part of the inverse, with the bins that stand for two counted twice.
template <class T>
std::vector<double> direct_c2r(const std::vector<T>& half, std::span<const std::int64_t> lengths) {
  const std::int64_t n = lengths.back();
  const std::int64_t columns = n / 2 + 1;
  std::vector<ComplexD> full(half.size() / columns * n);
  for (std::int64_t i = 0; i < std::ssize(half); ++i) {
    const std::int64_t k = i % columns;
    full[i / columns * n + k] = ComplexD(half[i]) * (k == 0 || 2 * k == n ? 1.0 : 2.0);
  }
  std::vector<double> signal;
  for (const ComplexD& value : direct_dft(full, lengths, 1)) signal.push_back(value.real());
  return signal;
}

/// ||actual - expected|| / ||expected||; infinite if the sizes differ or there is a NaN.
template <class A, class B>
double relative_error(const std::vector<A>& actual, const std::vector<B>& expected) {
  if (actual.size() != expected.size()) return INFINITY;
  double difference = 0;
  double size = 0;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    difference += std::norm(ComplexD(actual[i]) - ComplexD(expected[i]));
    size += std::norm(ComplexD(expected[i]));
  }
  return std::isnan(difference) ? INFINITY : std::sqrt(difference / size);
}

constexpr double single_tolerance = 5e-6;
constexpr double double_tolerance = 1e-13;

}  // namespace tercet::testing
