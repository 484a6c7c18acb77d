#include <algorithm>
#include <bit>

#include "core/checks.h"
#include "core/copy.h"
#include "ops/blas.h"
#include "ops/host_result.h"

// BLAS level 1.

namespace tercet {
namespace {

using backend::BlasNumber;
using backend::BlasOperand;
using backend::BlasRoutine;
using detail::BlasOperation;
using detail::BuiltIn;

/// Two columns of a matrix span the same bytes, and share no element.
bool share_an_element(const BlasOperation& operation, const BlasOperand& x, const BlasOperand& y) {
  if (!detail::overlap(x.view, y.view)) return false;
  const auto shift = static_cast<std::int64_t>(x.view.address() - y.view.address()) / operation.element.size;
  const std::int64_t first = shift >= 0 ? 0 : detail::divide_up(-shift, x.stride);
  // The remainders repeat after y.stride steps at most.
  for (std::int64_t i = first; i < std::min(operation.call.n, first + y.stride); ++i) {
    const std::int64_t place = shift + i * x.stride;
    if (place % y.stride == 0) return place / y.stride < operation.call.n;
  }
  return false;
}

void update(BlasOperation& operation, BlasRoutine routine, std::array<BlasOperand, 2> vectors) {
  auto& [x, y] = vectors;
  if (operation.call.n == 0) return;
  if (share_an_element(operation, x, y)) x.view = detail::duplicate(operation, x.view);
  operation.call.a = x;
  operation.call.c = y;
  operation.run(routine);
}

std::array<BlasOperand, 2> disjoint_vectors(BlasOperation& operation, const AnyBuffer& x, const AnyBuffer& y,
                                            const VectorOptions& options) {
  const auto vectors = operation.vectors(x, y, options);
  if (share_an_element(operation, vectors[0], vectors[1])) {
    operation.refuse("x and y share an element, which would get two values; copy one of them first");
  }
  return vectors;
}

class VectorSum {
 public:
  VectorSum(std::string_view name, BlasRoutine routine, const Blas& blas, const AnyBuffer& x, const AnyBuffer* y,
            const VectorOptions& options, const Stream& stream)
      : operation_(name, blas, x, stream),
        result_(y != nullptr ? operation_.element : element_of(detail::component_of(operation_.element.type))) {
    backend::BlasCall& call = operation_.call;
    call.routine = routine == BlasRoutine::dotc && !detail::is_complex(call.type) ? BlasRoutine::dot : routine;
    if (y == nullptr) {
      call.a = operation_.vector(x, options);
    } else {
      const auto [first, second] = operation_.vectors(x, *y, options);
      call.a = first;
      call.b = second;
    }
  }

  /// Unlike `wait_for_result`, this does not watch the memory: a library may write there before it has finished.
  BlasScalar to_host() {
    operation_.require_live_stream();
    if (operation_.call.n == 0) return 0;
    detail::DeviceState& device = operation_.device();
    const detail::ResultSlots::Lease slot(device.results, device.backend());
    const bool is_mapped = slot.mapped.memory != nullptr && !device.traits.is_host;
    const backend::View place = is_mapped ? slot.mapped.part(0, result_.size)
                                          : operation_.scratch().part(detail::scratch::result, result_.size);
    submit(place, is_mapped ? nullptr : slot.host);
    operation_.queue().synchronize();
    BlasNumber number;
    std::memcpy(number.bytes.data(), slot.host, result_.size);
    return number.value(result_.type);
  }

  void to_device(const AnyBuffer& result) {
    const backend::View view = operation_.use(result);
    if (result.element() != result_ || view.bytes == 0) {
      operation_.refuse("the result buffer has ", result.size(), " elements of ", result.element(),
                        ", and needs one of ", result_);
    }
    if (operation_.call.n == 0) {
      detail::fill_zeros(operation_, view.part(0, result_.size));
      return;
    }
    submit(view.part(0, result_.size), nullptr);
  }

 private:
  void submit(const backend::View& place, void* host) {
    backend::BlasCall& call = operation_.call;
    call.c.view = place;
    const auto submit_with = [&](const auto& enqueue) {
      operation_.submit([&](backend::Stream& stream) {
        enqueue(stream);
        if (host != nullptr) stream.download(host, place);
      });
    };
    if (call.routine != BlasRoutine::nrm2 || operation_.device().info.backend != Backend::opencl) {
      operation_.require_supported();
      submit_with([&](backend::Stream& stream) { stream.blas(call); });
      return;
    }
    // CLBlast's own nrm2 overflows.
    const BuiltIn squares = operation_.kernel("blas.cl", "sum_squares");
    const BuiltIn root = operation_.kernel("blas.cl", "take_root");
    const auto threads = static_cast<std::int64_t>(
        std::bit_floor<std::uint64_t>(std::min<std::int64_t>({256, squares.max_threads(), root.max_threads()})));
    const std::int64_t blocks = std::min<std::int64_t>(detail::divide_up(call.n, 16 * threads), 1024);
    const backend::View partials = operation_.scratch().part(detail::scratch::rest, blocks * 4 * result_.size);
    submit_with([&](backend::Stream& stream) {
      squares.launch(stream, Grid::blocks(blocks).threads(threads), call.a.view, call.n, call.a.stride, partials);
      root.launch(stream, Grid::blocks(1).threads(threads), partials, blocks, place);
    });
  }

  BlasOperation operation_;
  Element result_;
};

}  // namespace

double Blas::asum(const AnyBuffer& x, const VectorOptions& options, const Stream& stream) const {
  return VectorSum("asum", BlasRoutine::asum, *this, x, nullptr, options, stream).to_host().real();
}

void Blas::asum_into(const AnyBuffer& x, const AnyBuffer& result, const VectorOptions& options,
                     const Stream& stream) const {
  VectorSum("asum", BlasRoutine::asum, *this, x, nullptr, options, stream).to_device(result);
}

double Blas::nrm2(const AnyBuffer& x, const VectorOptions& options, const Stream& stream) const {
  return VectorSum("nrm2", BlasRoutine::nrm2, *this, x, nullptr, options, stream).to_host().real();
}

void Blas::nrm2_into(const AnyBuffer& x, const AnyBuffer& result, const VectorOptions& options,
                     const Stream& stream) const {
  VectorSum("nrm2", BlasRoutine::nrm2, *this, x, nullptr, options, stream).to_device(result);
}

BlasScalar Blas::dot(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options, const Stream& stream) const {
  return VectorSum("dot", BlasRoutine::dot, *this, x, &y, options, stream).to_host();
}

void Blas::dot_into(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& result, const VectorOptions& options,
                    const Stream& stream) const {
  VectorSum("dot", BlasRoutine::dot, *this, x, &y, options, stream).to_device(result);
}

BlasScalar Blas::dotc(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options,
                      const Stream& stream) const {
  return VectorSum("dotc", BlasRoutine::dotc, *this, x, &y, options, stream).to_host();
}

void Blas::dotc_into(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& result, const VectorOptions& options,
                     const Stream& stream) const {
  VectorSum("dotc", BlasRoutine::dotc, *this, x, &y, options, stream).to_device(result);
}

void Blas::axpy(BlasScalar alpha, const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options,
                const Stream& stream) const {
  BlasOperation operation("axpy", *this, x, stream);
  const auto vectors = operation.vectors(x, y, options);
  operation.call.alpha = operation.number("alpha", alpha);
  if (alpha != 0.0) update(operation, BlasRoutine::axpy, vectors);
}

void Blas::scal(BlasScalar alpha, const AnyBuffer& x, const VectorOptions& options, const Stream& stream) const {
  BlasOperation operation("scal", *this, x, stream);
  operation.call.c = operation.vector(x, options);
  operation.call.alpha = operation.number("alpha", alpha);
  if (operation.call.n > 0) operation.run(BlasRoutine::scal);
}

void Blas::copy(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options, const Stream& stream) const {
  BlasOperation operation("copy", *this, x, stream);
  update(operation, BlasRoutine::copy, operation.vectors(x, y, options));
}

// NOLINTNEXTLINE(bugprone-exception-escape): this is BLAS's swap, not that of two objects
void Blas::swap(const AnyBuffer& x, const AnyBuffer& y, const VectorOptions& options, const Stream& stream) const {
  BlasOperation operation("swap", *this, x, stream);
  update(operation, BlasRoutine::swap, disjoint_vectors(operation, x, y, options));
}

// CLBlast has no rot, so this is a kernel of the library's own on every device.
void Blas::rot(const AnyBuffer& x, const AnyBuffer& y, double c, BlasScalar s, const VectorOptions& options,
               const Stream& stream) const {
  BlasOperation operation("rot", *this, x, stream);
  const auto [first, second] = disjoint_vectors(operation, x, y, options);
  const BlasNumber cosine = operation.number("c", c);
  const BlasNumber sine = operation.number("s", s);
  const std::int64_t count = operation.call.n;
  if (count == 0) return;
  const std::int64_t items = detail::divide_up(count, 4);
  operation.kernel("blas.cl", "rot")
      .run(operation, Grid::items(items), first.view, first.stride, second.view, second.stride, count, cosine, sine);
}

}  // namespace tercet
