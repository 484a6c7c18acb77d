#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "ops/built_in.h"
#include "ops/expression.h"
#include "tercet/kernel_arg.h"

namespace tercet::detail {

/// What one work-item reads at a time: `packs` runs of `width` neighbours. See kernels/terms.h.
struct Batch {
  std::int64_t width = 1;
  std::int64_t packs = 1;
  std::int64_t phase = 0;  ///< How far into an aligned pack the buffers start.

  std::int64_t size() const { return width * packs; }
};

/// An expression with its operands: the input of the generic kernels for maps, reductions, prefix sums and histograms.
class Terms {
 public:
  /// Returns the type that the kernel wants its terms in, given the expression's own.
  using Configure = std::function<ElementType(CompileOptions&, ElementType)>;

  /// The type of the operation's result counts toward the precision.
  Terms(Operation& operation, std::string_view expression, std::span<const KernelArg> operands, const Element& result);
  /// The elements themselves.
  Terms(Operation& operation, const AnyBuffer& x, const Element& result);

  Operation& operation() const { return operation_; }
  ElementType result() const { return result_.type; }
  ElementType real() const { return real_; }

  /// What the kernel reads for a buffer.
  backend::View& view(std::size_t operand) { return operands_[operand].view; }

  /// The buffers' shape, if there are any. Refuses buffers that differ.
  std::optional<Shape> shape() const;

  /// Whether the kernels take their form for processors. The strict emulator runs, and so checks, the GPUs' form.
  bool on_host() const;

  /// Reads a copy of each buffer that `out` overlaps, unless `in_place` and each element is written where it was read.
  void keep_from(const backend::View& out, bool in_place);

  /// For a GPU: about `bytes` of input, in the widest packs that every buffer and `out` are aligned for.
  Batch batch(std::int64_t bytes, const backend::View* out = nullptr) const;

  /// `variant` stands for what `configure` does beyond what the terms imply.
  BuiltIn kernel(std::string_view file, std::string_view name, const Batch& batch, std::uint64_t variant,
                 const Configure& configure) const;

  /// Passes the operands, then `rest`.
  template <class... Args>
  void launch(backend::Stream& stream, const BuiltIn& kernel, const Grid& grid, const Args&... rest) const {
    SmallVector<backend::Argument, 16> arguments;
    for (const Operand& operand : operands_) {
      arguments.push_back({operand.view, operand.shape != nullptr ? nullptr : operand.number.data()});
    }
    (arguments.push_back(BuiltIn::argument(rest)), ...);
    kernel.launch_with(stream, grid, arguments);
  }

 private:
  struct Operand {
    std::string_view name;
    Element element;
    const Shape* shape = nullptr;  ///< Null for a number.
    backend::View view;
    std::array<std::uint64_t, 2> number = {};
  };

  Operand read_number(const KernelArg& given) const;
  void define(CompileOptions& options, const Batch& batch, const Configure& configure) const;

  Operation& operation_;
  std::string_view expression_;
  Element result_;
  ElementType real_ = ElementType::float32;
  SmallVector<Operand, 8> operands_;
};

/// Whether an array of this shape can take the place of the other: a flat one fits any of its size.
inline bool fits(const Shape& a, const Shape& b) {
  return a.rank() == 1 || b.rank() == 1 ? a.count() == b.count() : a == b;
}

/// The part of `out` that a result of this shape fills. Refuses an output that does not fit it.
backend::View use_output(Operation& operation, const AnyBuffer& out, const Shape& shape);

/// A number as a kernel takes it.
std::array<std::uint64_t, 2> bits_of(std::complex<double> number, ElementType real);

/// A power of two of work-items: at least a warp, and as near `wanted` as the kernel allows.
std::int64_t block_size(const BuiltIn& kernel, std::int64_t wanted);

}  // namespace tercet::detail
