#include "tercet/reduce.h"

#include <algorithm>
#include <cstring>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/reducer.h"

namespace tercet {
namespace {

using detail::Operation;
using detail::Terms;

void write(HostOutput destination, const void* value, std::int64_t bytes) {
  if (destination.movable == nullptr) {
    std::memcpy(destination.data, value, bytes);
    return;
  }
  std::memcpy(static_cast<std::byte*>(destination.movable->lock()) + destination.offset, value, bytes);
  destination.movable->unlock();
}

void reduce_to_device(Terms& terms, const backend::View& output, Reduction reduction, const detail::Axis& axis) {
  if (axis.outputs == 0) return;
  terms.keep_from(output, false);
  const detail::Reducer reducer(terms, reduction, axis);
  terms.operation().submit([&](backend::Stream& stream) { reducer.enqueue(stream, output); });
}

}  // namespace

void map_reduce_to_host(std::string_view expression, std::span<const KernelArg> operands, HostOutput result,
                        const Element& element, Reduction reduction, const Stream& stream) {
  const std::string_view name = detail::name_of(reduction);
  const auto first = std::ranges::find(operands, KernelArg::Kind::buffer, &KernelArg::kind);
  if (first == operands.end()) detail::fail(name, "no operand is a buffer, so there are no elements to reduce");
  Operation operation(name, detail::device_of(*first->buffer), stream);
  operation.require_live_stream();
  detail::checked_bytes(name, element, 1);
  detail::require_elements(name, result, element);
  if (result.bytes == 0) operation.refuse("the array for the result is empty");

  // The low bytes of a wide integer are the narrow one.
  const bool is_narrow = detail::is_integer(element.type) && element.size < 4;
  const Terms terms(operation, expression, operands, is_narrow ? element_of(ElementType::int32) : element);
  write(result, detail::Reducer(terms, reduction, {1, terms.shape()->count()}).to_host().data(), element.size);
}

void reduce_to_host(const AnyBuffer& x, HostOutput result, const Element& element, Reduction reduction,
                    const Stream& stream) {
  map_reduce_to_host("x", std::array<KernelArg, 1>{x}, result, element, reduction, stream);
}

void reduce_into(const AnyBuffer& x, const AnyBuffer& output, Reduction reduction, const Stream& stream) {
  Operation operation(detail::name_of(reduction), detail::device_of(x), stream);
  Terms terms(operation, x, output.element());
  reduce_to_device(terms, detail::use_output(operation, output, 1), reduction, {1, x.size()});
}

void reduce_along(const AnyBuffer& x, const AnyBuffer& output, Reduction reduction, int axis, const Stream& stream) {
  Operation operation(detail::name_of(reduction), detail::device_of(x), stream);
  Terms terms(operation, x, output.element());
  const int rank = x.shape().rank();
  if (axis < -rank || axis >= rank) operation.refuse("an array of shape ", x.shape(), " has no axis ", axis);
  if (axis < 0) axis += rank;

  std::array<std::int64_t, Shape::max_rank> lengths = {};
  std::ranges::copy(x.shape().lengths(), lengths.begin());
  lengths[axis] = 1;
  const std::int64_t inner = Shape(std::span(lengths).subspan(axis, rank - axis)).count();
  const bool keeps_axis = rank == 1 || output.shape().rank() == rank;
  if (!keeps_axis) std::shift_left(lengths.begin() + axis, lengths.end(), 1);
  const auto shape = Shape(std::span(lengths).first(keeps_axis ? rank : rank - 1));
  reduce_to_device(terms, detail::use_output(operation, output, shape), reduction,
                   {shape.count(), x.shape()[axis], inner});
}

}  // namespace tercet
