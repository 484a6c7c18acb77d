#include "backends/emulator/blas.h"

#include <algorithm>
#include <cmath>

#include "backends/emulator/openblas.h"
#include "backends/emulator/workers.h"
#include "backends/shipped_library.h"
#include "core/checks.h"
#include "platform/system.h"
#include "tercet/error.h"

// OpenBLAS has no threads of its own here: a call is cut into independent ones, which the emulator's threads share.

namespace tercet::emulator {
namespace {

using backend::BlasCall;
using backend::BlasNumber;
using backend::BlasRoutine;

constexpr std::int64_t vector_piece = 1 << 16;
constexpr double min_piece_products = 1 << 19;

decltype(&tercet_openblas_run) openblas() {
  static const auto entry = [] {
    platform::SharedLibrary library = backend::load_shipped_library("libtercet_openblas.so");
    decltype(&tercet_openblas_run) function = nullptr;
    library.bind(function, "tercet_openblas_run");
    if (function == nullptr) detail::fail<DeviceUnavailableError>("BLAS", library.error());
    return function;
  }();
  return entry;
}

BlasNumber run_here(const BlasCall& call) {
  thread_local const std::shared_ptr<void> work_area = platform::allocate_pages(backend::openblas_work_bytes);
  BlasNumber result;
  openblas()(call, work_area.get(), result);
  return result;
}

BlasCall elements(BlasCall call, std::int64_t first, std::int64_t count) {
  call.n = count;
  call.skip(call.a, first * call.a.stride);
  call.skip(call.b, first * call.b.stride);
  call.skip(call.c, first * call.c.stride);
  return call;
}

/// The pieces and their order are fixed, so the result is too.
void reduce(const BlasCall& call) {
  const bool is_product = call.routine == BlasRoutine::dot || call.routine == BlasRoutine::dotc;
  const ElementType type = is_product ? call.type : detail::component_of(call.type);
  std::vector<BlasScalar> parts(detail::divide_up(call.n, vector_piece));
  parallel_for(call.n, vector_piece, [&](std::int64_t first, std::int64_t count) {
    parts[first / vector_piece] = run_here(elements(call, first, count)).value(type);
  });
  BlasScalar total = 0;
  for (const BlasScalar& part : parts) {
    const bool adds_squares = call.routine == BlasRoutine::nrm2 && std::isfinite(total.real() + part.real());
    total = adds_squares ? std::hypot(total.real(), part.real()) : total + part;
  }
  std::memcpy(call.c.pointer(), BlasNumber::of(total, type).bytes.data(), call.c.view.bytes);
}

/// Some rows of the output.
BlasCall rows(BlasCall call, std::int64_t first, std::int64_t count) {
  call.m = count;
  call.skip(call.c, first);
  if (call.routine == BlasRoutine::symm) call.skip(call.b, first);
  if (call.routine == BlasRoutine::gemm || call.routine == BlasRoutine::gemv) {
    call.skip(call.a, call.transpose_a == Transpose::none ? first : first * call.a.stride);
  }
  return call;
}

/// Some columns of the output, or of the matrix of a transposed gemv.
BlasCall columns(BlasCall call, std::int64_t first, std::int64_t count) {
  call.n = count;
  call.skip(call.c, first * call.c.stride);
  backend::BlasOperand& input = call.routine == BlasRoutine::gemv ? call.a : call.b;
  call.skip(input, call.transpose_b == Transpose::none ? first * input.stride : first);
  return call;
}

/// Some columns of a syrk's triangle are a smaller triangle and a rectangle.
void run_syrk_columns(const BlasCall& call, std::int64_t first, std::int64_t count) {
  BlasCall product = call;
  product.routine = BlasRoutine::gemm;
  product.b = call.a;
  product.transpose_b = call.transpose_a == Transpose::none ? Transpose::plain : Transpose::none;
  product = columns(product, first, count);

  BlasCall triangle = rows(product, first, count);
  triangle.routine = BlasRoutine::syrk;
  run_here(triangle);
  const std::int64_t end = first + count;
  const BlasCall rest = call.triangle == Triangle::lower ? rows(product, end, call.n - end) : rows(product, 0, first);
  if (rest.m > 0) run_here(rest);
}

/// Each piece packs the shared matrix again, so there are few.
std::int64_t piece_of(std::int64_t count, double products_each, std::int64_t pieces = worker_count()) {
  const auto smallest = static_cast<std::int64_t>(min_piece_products / products_each);
  return detail::round_up(std::max(detail::divide_up(count, pieces), smallest), 16);
}

template <class Part>
void share(const BlasCall& call, std::int64_t count, std::int64_t piece, Part part) {
  parallel_for(count, piece, [&](std::int64_t first, std::int64_t size) { run_here(part(call, first, size)); });
}

void run(const BlasCall& call) {
  using enum BlasRoutine;
  const auto [m, n, k] = std::array<double, 3>{1.0 * call.m, 1.0 * call.n, 1.0 * call.k};
  const auto by_rows = [&](double products) { share(call, call.m, piece_of(call.m, products), rows); };
  const auto by_columns = [&](double products) { share(call, call.n, piece_of(call.n, products), columns); };
  if (is_reduction(call.routine)) {
    reduce(call);
  } else if (is_level_one(call.routine)) {
    share(call, call.n, vector_piece, elements);
  } else if (call.batch > 1) {
    const auto piece = static_cast<std::int64_t>(min_piece_products / (m * n * k)) + 1;
    parallel_for(call.batch, piece, [&](std::int64_t first, std::int64_t count) {
      for (std::int64_t i = first; i < first + count; ++i) run_here(call.products(i, 1));
    });
  } else if (call.routine == gemm) {
    m > n ? by_rows(n * k) : by_columns(m * k);
  } else if (call.routine == gemv || call.routine == ger) {
    call.routine == gemv&& call.transpose_a == Transpose::none ? by_rows(n) : by_columns(m);
  } else if (call.routine == syrk) {
    parallel_for(call.n, piece_of(call.n, n * k / 2, 4 * worker_count() - 3),
                 [&](std::int64_t first, std::int64_t count) { run_syrk_columns(call, first, count); });
  } else if (call.routine >= symm) {
    call.side == Side::left ? by_columns(m * m) : by_rows(n * n);
  } else {
    run_here(call);
  }
}

}  // namespace

std::function<void()> blas_task(const BlasCall& call) {
  openblas();
  return [call] { run(call); };
}

void visit_footprint(const BlasCall& call, const std::function<void(const backend::View&, bool)>& visit) {
  for (const backend::BlasOperand* operand : {&call.a, &call.b, &call.c}) {
    const backend::View& view = operand->view;
    const bool is_written = operand == &call.c || call.routine == BlasRoutine::swap;
    const bool has_gaps = is_level_one(call.routine) && operand->stride > 1;
    const std::int64_t run = has_gaps ? call.element_bytes() : view.bytes;
    for (std::int64_t start = 0; start < view.bytes; start += has_gaps ? run * operand->stride : run) {
      visit(view.part(start, run), is_written);
    }
  }
}

}  // namespace tercet::emulator
