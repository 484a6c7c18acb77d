#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "tercet/any_buffer.h"

namespace tercet {

/// The argument for a `local` pointer parameter of an OpenCL C kernel.
struct LocalMemory {
  std::int64_t bytes = 0;
};

/// One argument of a launch. It borrows a buffer or a struct, so it must not outlive the call.
struct KernelArg {
  enum class Kind : std::uint8_t { null, buffer, signed_integer, unsigned_integer, floating, bytes, local };

  Kind kind = Kind::null;
  std::int64_t size = 0;  ///< The width of a number as the caller wrote it, or the size of a struct or local array.
  union {
    const AnyBuffer* buffer = nullptr;
    std::int64_t integer;
    double floating;
    const void* bytes;
  };
  std::string_view name;  ///< Empty for an argument given by position.

  // NOLINTBEGIN(google-explicit-constructor): a launch converts its arguments
  KernelArg() = default;
  KernelArg(std::nullptr_t) {}
  KernelArg(const AnyBuffer& value) : kind(Kind::buffer), buffer(&value) {}
  KernelArg(LocalMemory local) : kind(Kind::local), size(local.bytes) {}
  KernelArg(float value) : kind(Kind::floating), size(sizeof value), floating(value) {}
  KernelArg(double value) : kind(Kind::floating), size(sizeof value), floating(value) {}

  template <std::integral T>
  KernelArg(T value)
      : kind(std::is_signed_v<T> ? Kind::signed_integer : Kind::unsigned_integer),
        size(sizeof value),
        integer(static_cast<std::int64_t>(value)) {}

  template <class T>
    requires std::is_enum_v<T>
  KernelArg(T value) : KernelArg(static_cast<std::underlying_type_t<T>>(value)) {}

  template <DeviceValue T>
    requires(!std::is_arithmetic_v<T> && !std::is_enum_v<T> && !std::is_null_pointer_v<T>)
  KernelArg(const T& value) : kind(Kind::bytes), size(sizeof value), bytes(&value) {}
  // NOLINTEND(google-explicit-constructor)
};

/// An argument given by its parameter's name. Named arguments follow those given by position.
inline KernelArg arg(std::string_view name, KernelArg value) {
  value.name = name;
  return value;
}

}  // namespace tercet
