#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

#include "tercet/export.h"

namespace tercet {

/// The lengths of a row-major array, slowest axis first.
class TERCET_API Shape {
 public:
  static constexpr int max_rank = 8;

  /// Each refuses a negative length, and an element count beyond 64 bits.
  explicit Shape(std::span<const std::int64_t> lengths);
  Shape(std::initializer_list<std::int64_t> lengths) : Shape(std::span(lengths.begin(), lengths.size())) {}
  Shape(std::int64_t length = 0) : Shape(std::span(&length, 1)) {}  // NOLINT(google-explicit-constructor)

  int rank() const { return rank_; }
  std::int64_t count() const { return count_; }
  std::int64_t operator[](int axis) const { return lengths_.at(axis); }
  std::span<const std::int64_t> lengths() const { return {lengths_.data(), static_cast<std::size_t>(rank_)}; }

  bool operator==(const Shape&) const = default;

 private:
  std::array<std::int64_t, max_rank> lengths_ = {};
  int rank_ = 1;
  std::int64_t count_ = 1;
};

/// "(2, 4)".
TERCET_API std::string to_string(const Shape& shape);

}  // namespace tercet
