#include "tercet/layout.h"

#include <bit>
#include <bitset>
#include <cmath>

#include "core/element.h"
#include "ops/remap.h"

namespace tercet {
namespace {

using detail::Operation;
using detail::Remap;

/// One call: its checks, and the mapping that it builds up.
class Rearrangement {
 public:
  Rearrangement(std::string_view name, const AnyBuffer& input, const Stream& stream)
      : operation(name, detail::device_of(input), stream),
        shape(input.shape()),
        remap(input.element(), shape),
        element_(input.element()),
        input_(operation.use(input)) {}

  /// The axis as counted from 0. Each may be named once.
  int claim(int axis) {
    if (axis < -shape.rank() || axis >= shape.rank()) {
      operation.refuse("the shape ", shape, " has no axis ", axis, "; give ", -shape.rank(), " to ", shape.rank() - 1);
    }
    const int index = axis < 0 ? axis + shape.rank() : axis;
    if (claimed_.test(index)) operation.refuse("axis ", index, " is named twice; name each axis once");
    claimed_.set(index);
    return index;
  }

  /// The axis that the first of a list of `count` entries is for.
  int first_of_last(std::size_t count, std::string_view entries) const {
    if (count > static_cast<std::size_t>(shape.rank())) {
      operation.refuse(count, ' ', entries, " are too many for the shape ", shape, "; give at most one for each axis");
    }
    return shape.rank() - static_cast<int>(count);
  }

  void run(const AnyBuffer& output) {
    remap.run(operation, input_, detail::use_as_result(operation, output, element_, remap.output_shape()));
  }

  Operation operation;
  const Shape& shape;
  Remap remap;

 private:
  Element element_;
  backend::View input_;
  std::bitset<Shape::max_rank> claimed_;
};

void shift_by_half(std::string_view name, int direction, const AnyBuffer& input, const AnyBuffer& output,
                   const std::vector<int>& axes, const Stream& stream) {
  Rearrangement call(name, input, stream);
  const auto shift = [&](int axis) { call.remap.roll(axis, direction * (call.shape[axis] / 2), 0); };
  for (const int axis : axes) shift(call.claim(axis));
  for (int axis = 0; axes.empty() && axis < call.shape.rank(); ++axis) shift(axis);
  call.run(output);
}

/// The leading bytes of the element that has this value.
std::uint64_t bits_of(const Operation& operation, double value, const Element& element) {
  const ElementType type = detail::component_of(element.type);
  if (type == ElementType::float64) return std::bit_cast<std::uint64_t>(value);
  if (type == ElementType::float32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  if (value == 0) return 0;
  const bool is_signed = detail::is_signed_integer(type);
  const double end = std::ldexp(1.0, element.size * 8 - (is_signed ? 1 : 0));
  if (!detail::is_integer(type) || value != std::trunc(value) || value >= end || value < (is_signed ? -end : 0)) {
    operation.refuse("an element of ", element, " cannot hold the value ", value, "; give one that it can, such as 0");
  }
  return is_signed ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value)) : static_cast<std::uint64_t>(value);
}

void check_padding(const Operation& operation, const Padding& padding, PadMode mode, std::int64_t length) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  if (padding.before < 0 || padding.after < 0 || padding.before > most || padding.after > most || length > most) {
    operation.refuse("cannot add ", padding.before, " and ", padding.after, " elements to an axis of ", length,
                     "; give lengths from 0 to 2^60");
  }
  if (mode == PadMode::constant) return;
  if (padding.value_before != 0 || padding.value_after != 0) {
    operation.refuse("the values ", padding.value_before, " and ", padding.value_after,
                     " are for the constant mode alone; choose it, or leave them out");
  }
  if (length == 0 && padding.before + padding.after > 0) {
    operation.refuse("an empty axis has no elements to repeat; pad it in the constant mode");
  }
}

}  // namespace

void fft_shift(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes, const Stream& stream) {
  shift_by_half("fft shift", 1, input, output, axes, stream);
}

void ifft_shift(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes, const Stream& stream) {
  shift_by_half("inverse fft shift", -1, input, output, axes, stream);
}

void roll(const AnyBuffer& input, const AnyBuffer& output, const std::vector<std::int64_t>& shifts,
          const Stream& stream) {
  Rearrangement call("roll", input, stream);
  int axis = call.first_of_last(shifts.size(), "shifts");
  for (const std::int64_t shift : shifts) call.remap.roll(axis++, shift, 0);
  call.run(output);
}

void roll_axis(const AnyBuffer& input, const AnyBuffer& output, int axis, std::int64_t shift, std::int64_t first,
               const Stream& stream) {
  Rearrangement call("roll", input, stream);
  axis = call.claim(axis);
  if (first < 0 || first > call.shape[axis]) {
    call.operation.refuse("the first index ", first, " is not within axis ", axis, "; give 0 to ", call.shape[axis]);
  }
  call.remap.roll(axis, shift, first);
  call.run(output);
}

void transpose(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes, const Stream& stream) {
  Rearrangement call("transpose", input, stream);
  const int rank = call.shape.rank();
  if (!axes.empty() && std::ssize(axes) != rank) {
    call.operation.refuse("(", detail::join(axes), ") is not an order of the axes of ", call.shape, "; name all ",
                          rank);
  }
  std::array<int, Shape::max_rank> order{};
  for (int i = 0; i < rank; ++i) order.at(i) = axes.empty() ? rank - 1 - i : call.claim(axes[i]);
  call.remap.permute(std::span(order).first(rank));
  call.run(output);
}

void pad(const AnyBuffer& input, const AnyBuffer& output, const std::vector<Padding>& padding, PadMode mode,
         const Stream& stream) {
  Rearrangement call("pad", input, stream);
  detail::require_mode(call.operation, mode);
  int axis = call.first_of_last(padding.size(), "paddings");
  for (const Padding& sides : padding) {
    check_padding(call.operation, sides, mode, call.shape[axis]);
    call.remap.pad(axis++, mode, sides.before, sides.after,
                   bits_of(call.operation, sides.value_before, input.element()),
                   bits_of(call.operation, sides.value_after, input.element()));
  }
  call.run(output);
}

void gather(const AnyBuffer& input, const std::vector<Buffer<std::int32_t>>& maps, const AnyBuffer& output,
            const Stream& stream) {
  Rearrangement call("gather", input, stream);
  if (maps.empty() || maps.size() > Remap::max_tables) {
    call.operation.refuse("there are ", maps.size(), " maps; give 1 to ", Remap::max_tables);
  }
  int axis = call.first_of_last(maps.size(), "maps");
  for (const AnyBuffer& map : maps) {
    if (map.shape().rank() != 1) {
      call.operation.refuse("a map has the shape ", map.shape(), "; give a flat list of indices for each axis");
    }
    call.remap.look_up(axis++, call.operation.use(map));
  }
  call.run(output);
}

}  // namespace tercet
