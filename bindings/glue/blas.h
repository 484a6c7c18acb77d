#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "tercet/blas.h"

// BLAS's options cross as 64-bit words, in the order of their members.

namespace tercet::glue {

inline BlasScalar unpack_scalar(std::span<const std::int64_t> words) {
  return {std::bit_cast<double>(words[0]), std::bit_cast<double>(words[1])};
}

inline std::array<std::int64_t, 2> pack_scalar(const BlasScalar& value) {
  return {std::bit_cast<std::int64_t>(value.real()), std::bit_cast<std::int64_t>(value.imag())};
}

/// A number that does not fit stays one that the library refuses.
template <class Choice>
Choice unpack_choice(std::int64_t word) {
  return static_cast<Choice>(std::min<std::uint64_t>(word, UINT8_MAX));
}

/// The first word says whether there is a count.
inline VectorOptions unpack_vector_options(std::span<const std::int64_t> words) {
  return {words[0] != 0 ? std::optional(words[1]) : std::nullopt, words[2], words[3]};
}

inline MatrixOptions unpack_matrix_options(std::span<const std::int64_t> words) {
  return {unpack_scalar(words),
          unpack_scalar(words.subspan(2)),
          unpack_choice<Transpose>(words[4]),
          unpack_choice<Transpose>(words[5]),
          unpack_choice<Triangle>(words[6]),
          unpack_choice<Side>(words[7]),
          unpack_choice<Diagonal>(words[8])};
}

}  // namespace tercet::glue
