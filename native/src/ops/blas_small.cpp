#include <algorithm>
#include <bit>
#include <utility>

#include "core/checks.h"
#include "ops/blas.h"

// A small call costs what it takes to launch. cuBLAS and CLBlast take longer over that than a kernel of our own does.

namespace tercet::detail {
namespace {

using backend::BlasCall;
using backend::BlasRoutine;

constexpr std::int64_t max_vector = 1 << 16;
constexpr std::int64_t max_depth = 128;
constexpr std::int64_t max_products = 1 << 21;
constexpr std::int64_t lane_depth = 8;  ///< A thread with fewer terms than this takes no less time.

// As in blas_small.cl.
constexpr std::int64_t threads = 128;

struct Factor {
  std::int32_t outer, inner, batch, is_conjugated;
};

struct Product {
  Factor a, b;
  std::int32_t m, n, k, outputs, lane_bits, keeps_c;
};

std::int32_t narrow(std::int64_t value) { return static_cast<std::int32_t>(value); }

Factor factor_of(const backend::BlasOperand& operand, bool sums_down_columns, Transpose transpose) {
  const std::int32_t stride = narrow(operand.stride);
  return {sums_down_columns ? stride : 1, sums_down_columns ? 1 : stride, narrow(operand.distance),
          transpose == Transpose::conjugate ? 1 : 0};
}

bool run_product(BlasOperation& operation, const BlasCall& call) {
  const std::int64_t outputs = call.m * call.n * call.batch;
  if (call.k > max_depth || outputs > max_products / std::max(call.k, lane_depth)) return false;
  const BuiltIn kernel = operation.kernel("blas_small.cl", "blas_product");
  if (kernel.max_threads() < threads) return false;
  const auto lanes = std::bit_floor<std::uint64_t>(std::clamp<std::int64_t>(call.k / lane_depth, 1, 8));
  const Product product = {factor_of(call.a, call.transpose_a != Transpose::none, call.transpose_a),
                           factor_of(call.b, call.transpose_b == Transpose::none, call.transpose_b),
                           narrow(call.m),
                           narrow(call.n),
                           narrow(call.k),
                           narrow(outputs),
                           std::countr_zero(lanes),
                           call.beta.value(call.type) != 0.0 ? 1 : 0};
  const Grid grid = Grid::blocks(divide_up(outputs << product.lane_bits, threads)).threads(threads);
  kernel.run(operation, grid, call.a.view, call.b.view, call.c.view, product, call.alpha, call.beta);
  return true;
}

/// The gemm that a gemv or a ger is.
BlasCall as_gemm(BlasCall call) {
  if (call.routine == BlasRoutine::ger) {
    call.beta = backend::BlasNumber::of(1, call.type);
  } else {
    call.k = call.transpose_a == Transpose::none ? call.n : std::exchange(call.m, call.n);
    call.n = 1;
  }
  return call;
}

}  // namespace

bool BlasOperation::run_if_small() {
  using enum BlasRoutine;
  if (device().info.backend == Backend::emulator) return false;
  if (call.routine == gemm) return run_product(*this, call);
  if (call.routine == gemv || call.routine == ger) return run_product(*this, as_gemm(call));
  if (!is_level_one(call.routine) || call.n > max_vector) return false;
  constexpr std::array<std::string_view, 4> names = {"blas_axpy", "blas_copy", "blas_scal", "blas_swap"};
  kernel("blas_small.cl", names.at(static_cast<int>(call.routine) - static_cast<int>(axpy)))
      .run(*this, Grid::items(call.n), call.a.view, call.a.stride, call.c.view, call.c.stride, call.alpha);
  return true;
}

}  // namespace tercet::detail
