#pragma once

#include <bit>
#include <complex>
#include <cstdint>
#include <string>
#include <type_traits>

#include "tercet/export.h"

namespace tercet {

enum class ElementType : std::uint8_t {
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float32,
  float64,
  complex64,
  complex128,
  opaque,  ///< A user's struct, known by size and alignment alone.
};

/// What one element of a buffer is.
struct Element {
  ElementType type = ElementType::uint8;
  std::int32_t size = 1;
  std::int32_t alignment = 1;

  bool operator==(const Element&) const = default;
};

/// The element of a numeric type. A complex number is aligned to its whole size, as on a GPU.
TERCET_API Element element_of(ElementType type);

/// "float32", or "12-byte struct".
TERCET_API std::string to_string(const Element& element);

template <class T>
concept DeviceValue = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

template <DeviceValue T>
constexpr Element element_of() {
  constexpr auto size = static_cast<std::int32_t>(sizeof(T));
  if constexpr (std::is_integral_v<T> && size <= 8) {
    constexpr auto narrowest = std::is_signed_v<T> ? ElementType::int8 : ElementType::uint8;
    return {static_cast<ElementType>(static_cast<int>(narrowest) + std::countr_zero(sizeof(T))), size, size};
  } else if constexpr (std::is_enum_v<T>) {
    return element_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return {size == 4 ? ElementType::float32 : ElementType::float64, size, size};
  } else if constexpr (std::is_same_v<T, std::complex<float>> || std::is_same_v<T, std::complex<double>>) {
    return {size == 8 ? ElementType::complex64 : ElementType::complex128, size, size};
  } else {
    return {ElementType::opaque, size, alignof(T)};
  }
}

}  // namespace tercet
