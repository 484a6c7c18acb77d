#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/operation.h"
#include "tercet/layout.h"

namespace tercet::detail {

/// A copy in which each coordinate of a packed output gives one coordinate of the input. Every shift, padding and
/// transposition is one. It starts as the plain copy of a shape, and the caller changes axes.
class Remap {
 public:
  static constexpr int max_tables = 3;

  Remap(const Element& element, const Shape& shape);

  // Of these four, use one; all but `permute` may be called for several axes. Axes count from 0.

  void roll(int axis, std::int64_t shift, std::int64_t first);
  /// The values are the first 8 bytes of an element, whose others are zero. Only a constant pads an empty axis.
  void pad(int axis, PadMode mode, std::int64_t before, std::int64_t after, std::uint64_t value_before = 0,
           std::uint64_t value_after = 0);
  void look_up(int axis, const backend::View& table);
  void permute(std::span<const int> order);

  Shape output_shape() const;

  /// The two may overlap. It uses this object up.
  void run(Operation& operation, backend::View input, const backend::View& output);

 private:
  enum class Rule : std::uint8_t { periodic, edge, constant, table };

  struct Axis {
    std::int64_t length = 1;  ///< In the output.
    std::int64_t size = 1;    ///< In the input.
    std::int64_t stride = 1;  ///< Of the input.
    bool is_plain = true;     ///< Each coordinate is its own source.

    /// By the periodic rule, coordinates from `first` on go to `(x + before) % period`, and those that then pass the
    /// end come back from `mirror`. By the others, they go to `x - before`.
    std::int64_t before = 0;
    std::int64_t period = 1;
    std::int64_t mirror = 0;
    std::int64_t first = 0;
    std::int64_t table = 0;  ///< Counts from 1.
    std::uint64_t value_before = 0;
    std::uint64_t value_after = 0;
  };

  static Axis plain(std::int64_t length, std::int64_t stride);
  std::span<Axis> axes() { return std::span(axes_).first(rank_); }

  void count_in_words(std::uint64_t placements);
  void merge_axes();
  bool widen_words(std::uint64_t placements);
  bool is_own_inverse();
  int index_bits(const backend::View& input, const backend::View& output);
  bool run_in_tiles(Operation& operation, const backend::View& input, const backend::View& output);
  void run_by_words(Operation& operation, const backend::View& input, const backend::View& output, bool in_place);

  std::int64_t element_bytes_;
  int word_shift_ = 0;
  Rule rule_ = Rule::edge;
  int rank_;
  std::array<Axis, Shape::max_rank + 1> axes_;  ///< The words of an element are one more axis.
  int table_count_ = 0;
  std::array<backend::View, max_tables> tables_;
};

/// The part of `output` that takes a result of this shape, after checking that it can.
backend::View use_as_result(Operation& operation, const AnyBuffer& output, const Element& element, const Shape& shape);

inline void require_mode(const Operation& operation, PadMode mode) {
  if (mode > PadMode::wrap) operation.refuse(static_cast<int>(mode), " is not a padding mode; give one by its name");
}

/// "uchar" to "ulong2", for words of `1 << shift` bytes.
const char* word_type_name(int shift);

}  // namespace tercet::detail
