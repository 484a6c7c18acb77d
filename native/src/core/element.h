#pragma once

#include "tercet/element.h"

namespace tercet::detail {

constexpr bool is_integer(ElementType type) { return type <= ElementType::uint64; }
constexpr bool is_signed_integer(ElementType type) { return type <= ElementType::int64; }
constexpr bool is_real(ElementType type) { return type == ElementType::float32 || type == ElementType::float64; }
constexpr bool is_complex(ElementType type) {
  return type == ElementType::complex64 || type == ElementType::complex128;
}
constexpr bool is_double(ElementType type) { return type == ElementType::float64 || type == ElementType::complex128; }

/// The type of a complex number's parts; any other type is its own.
constexpr ElementType component_of(ElementType type) {
  if (!is_complex(type)) return type;
  return is_double(type) ? ElementType::float64 : ElementType::float32;
}

constexpr ElementType complex_of(ElementType real) {
  return is_double(real) ? ElementType::complex128 : ElementType::complex64;
}

/// The type's name in OpenCL C.
const char* kernel_type_name(ElementType type);

}  // namespace tercet::detail
