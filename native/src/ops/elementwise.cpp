#include "tercet/elementwise.h"

#include <cmath>

#include "core/box.h"
#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/reducer.h"

namespace tercet {
namespace {

using detail::Operation;
using detail::Terms;

detail::BuiltIn map_kernel(const Terms& terms, const detail::Batch& batch, bool in_boxes) {
  return terms.kernel("map.cl", "map", batch, detail::variant_of(in_boxes), [&](CompileOptions& options, ElementType) {
    options.define("IN_BOXES", in_boxes ? 1 : 0);
    return terms.result();
  });
}

void map_as(std::string_view name, std::string_view expression, std::span<const KernelArg> operands,
            const AnyBuffer& output, const Stream& stream) {
  Operation operation(name, detail::device_of(output), stream);
  Terms terms(operation, expression, operands, output.element());
  const Shape shape = terms.shape().value_or(output.shape());
  const backend::View target = detail::use_output(operation, output, shape);
  terms.keep_from(target, true);
  const detail::Batch batch = terms.on_host() ? detail::Batch{} : terms.batch(32, &target);
  const detail::BuiltIn kernel = map_kernel(terms, batch, false);
  if (shape.count() == 0) return;
  // Whole warps keep every pack's run aligned to cache lines.
  const std::int64_t items = detail::round_up(detail::divide_up(shape.count() + batch.phase, batch.size()), 32);
  operation.submit([&](backend::Stream& queue) {
    terms.launch(queue, kernel, Grid::items(items), shape.count(), batch.phase, target);
  });
}

void apply(std::string_view name, std::string_view expression, std::initializer_list<KernelArg> operands,
           const AnyBuffer& output, const Stream& stream) {
  map_as(name, expression, operands, output, stream);
}

/// A factor with no imaginary part leaves real numbers real.
KernelArg factor(const std::complex<double>& a) { return a.imag() == 0 ? KernelArg(a.real()) : KernelArg(a); }

}  // namespace

void map(std::string_view expression, std::span<const KernelArg> operands, const AnyBuffer& output,
         const Stream& stream) {
  map_as("map", expression, operands, output, stream);
}

void add(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream) {
  apply("add", "x + y", {x, y}, output, stream);
}

void subtract(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream) {
  apply("subtract", "x - y", {x, y}, output, stream);
}

void multiply(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream) {
  apply("multiply", "x * y", {x, y}, output, stream);
}

void divide(const AnyBuffer& x, const AnyBuffer& y, const AnyBuffer& output, const Stream& stream) {
  apply("divide", detail::is_integer(output.element().type) ? "x / y" : "1.0 * x / y", {x, y}, output, stream);
}

void scale(std::complex<double> a, const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  apply("scale", "a * x", {factor(a), x}, output, stream);
}

void multiply_add(std::complex<double> a, const AnyBuffer& x, std::complex<double> b, const AnyBuffer& y,
                  const AnyBuffer& output, const Stream& stream) {
  apply("multiply-add", "a * x + b * y", {factor(a), x, factor(b), y}, output, stream);
}

void multiply_add_region(std::complex<double> a, const AnyBuffer& x, std::complex<double> b, const AnyBuffer& y,
                         const Region& region, const Stream& stream) {
  Operation operation("multiply-add", detail::device_of(y), stream);
  const detail::Box from = locate(operation, "source", x.shape(), x.element(), region.source_origin, region.extent);
  const detail::Box to =
      locate(operation, "destination", y.shape(), y.element(), region.destination_origin, region.extent);
  const backend::View target = operation.use(y);
  Terms terms(operation, "x * a + y * b", std::array<KernelArg, 4>{x, factor(a), y, factor(b)}, y.element());
  const detail::Batch batch = {1, terms.on_host() ? 1 : 4};
  const detail::BuiltIn kernel = map_kernel(terms, batch, true);
  if (to.bytes() == 0) return;

  backend::View& source = terms.view(0) = from.in(terms.view(0)).view;
  terms.view(2) = to.in(target).view;
  if (detail::overlap(source, terms.view(2))) source = detail::duplicate(operation, source);
  const std::int64_t length = to.extent[0] / y.element().size;
  const std::array pitches = {from.row_pitch / x.element().size, from.slice_pitch / x.element().size,
                              to.row_pitch / y.element().size, to.slice_pitch / y.element().size};
  const Grid grid = Grid::items(detail::divide_up(length, batch.size()), to.extent[1], to.extent[2]);
  operation.submit([&](backend::Stream& queue) { terms.launch(queue, kernel, grid, length, pitches, terms.view(2)); });
}

void absolute(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  apply("absolute", "abs(x)", {x}, output, stream);
}

void real_part(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  apply("real part", "real(x)", {x}, output, stream);
}

void imaginary_part(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  apply("imaginary part", "imag(x)", {x}, output, stream);
}

void convert(const AnyBuffer& x, const AnyBuffer& output, const Stream& stream) {
  apply("convert", "x", {x}, output, stream);
}

bool all_equal(const AnyBuffer& x, const AnyBuffer& y, const Stream& stream) {
  Operation operation("all equal", detail::device_of(x), stream);
  operation.require_live_stream();
  const Terms terms(operation, "x != y", std::array<KernelArg, 2>{x, y}, element_of<std::int64_t>());
  if (x.element() != y.element()) {
    operation.refuse("the buffers hold ", x.element(), " and ", y.element(), "; convert one of them");
  }
  return detail::fits(x.shape(), y.shape()) && detail::reduce_all<std::int64_t>(terms, Reduction::sum, x.size()) == 0;
}

ErrorStatistics relative_error(const AnyBuffer& approximate, const AnyBuffer& exact, const Stream& stream) {
  Operation operation("relative error", detail::device_of(approximate), stream);
  const bool has_doubles = operation.device().info.has_doubles;
  const auto statistic = [&](Reduction reduction, std::string_view expression, std::initializer_list<KernelArg> given) {
    const Terms terms(operation, expression, given, has_doubles ? element_of<double>() : element_of<float>());
    const std::int64_t count = terms.shape()->count();
    if (count == 0) return 0.0;
    return has_doubles ? detail::reduce_all<double>(terms, reduction, count)
                       : detail::reduce_all<float>(terms, reduction, count);
  };
  const std::string error = "(x == y ? 0 : abs(1.0 * x - y) / (y == 0 ? 1 : abs(y)))";
  const double mean = statistic(Reduction::mean, error, {approximate, exact});
  const std::string square = detail::cat('(', error, " - mean) * (", error, " - mean)");
  return {statistic(Reduction::min, error, {approximate, exact}),
          statistic(Reduction::max, error, {approximate, exact}), mean,
          std::sqrt(statistic(Reduction::mean, square, {approximate, exact, mean}))};
}

}  // namespace tercet
