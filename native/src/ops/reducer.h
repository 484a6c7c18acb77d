#pragma once

#include "ops/terms.h"
#include "tercet/reduce.h"

namespace tercet::detail {

/// An array seen as (outer, length, inner), to be reduced along its middle axis.
struct Axis {
  std::int64_t outputs = 1;  ///< Outer times inner; or 1, for a vector whose stride is `inner`.
  std::int64_t length = 0;
  std::int64_t inner = 1;
};

/// The kernels and the launch shape of one reduction.
class Reducer {
 public:
  /// Positions count from `first_position`. There is at least one output.
  Reducer(const Terms& terms, Reduction reduction, const Axis& axis, std::int64_t first_position = 0);

  void enqueue(backend::Stream& stream, const backend::View& out) const;

  /// The one output's bytes.
  std::array<std::uint64_t, 2> to_host() const;

 private:
  /// As in kernels/reduce.cl.
  struct Layout {
    Axis axis;
    std::int64_t first_position = 0;
    std::int64_t phase = 0;
    std::int64_t tiles = 0;
    std::int64_t splits = 1;
    std::int32_t lane_shift = 0;
    std::int32_t step_shift = 0;
  };

  void share_out(const Batch& batch);

  const Terms& terms_;
  Layout layout_;
  std::int64_t threads_ = 1;
  std::int64_t groups_ = 1;
  std::optional<BuiltIn> reduce_;
  std::optional<BuiltIn> finish_;
  backend::View partials_;
  backend::View counter_;
};

/// Refuses what is not a `Reduction`.
std::string_view name_of(Reduction reduction);

/// Reduces all the terms, whose result type is `Result`, and waits.
template <class Result>
Result reduce_all(const Terms& terms, Reduction reduction, std::int64_t count) {
  return std::bit_cast<std::array<Result, 16 / sizeof(Result)>>(Reducer(terms, reduction, {1, count}).to_host())[0];
}

}  // namespace tercet::detail
