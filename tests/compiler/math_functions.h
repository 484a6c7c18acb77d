#pragma once

#include <array>
#include <string>
#include <vector>

namespace tercet::testing {

using Exact = long double;

constexpr double absent = -1;

/// A built-in function of `x`, `y` and `n`, which is `y` as a small integer. It may store to `whole` and `count`.
struct MathFunction {
  std::string call;
  Exact (*reference)(Exact x, Exact y);
  /// In ulps, for float and double: from OpenCL 1.2's specification, and from CUDA's programming guide.
  std::array<double, 2> opencl;
  std::array<double, 2> cuda;
  bool (*is_specified)(Exact x, Exact y) = nullptr;
  bool is_absolute = false;  ///< The bounds are in ulps of 1 wherever the result is smaller.
};

const std::vector<MathFunction>& math_functions();

int small_integer(Exact y);

}  // namespace tercet::testing
