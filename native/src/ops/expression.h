#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tercet/element.h"

// The language of `map`: C's operators and math functions, on integers and on real and complex numbers. Only what has
// been parsed and typed here reaches a kernel; none of the user's text does.

namespace tercet::detail {

/// Operand n is `operand<n>` in the kernel.
struct Variable {
  std::string_view name;  ///< If empty, it takes the next name that no other operand has.
  ElementType type;
};

/// OpenCL C that has no side effects and cannot fault.
struct Value {
  std::string code;
  ElementType type;
};

struct Translation {
  std::string statements;  ///< One line, which may use `index` and the functions of kernels/numbers.h.
  Value result;
  bool uses_floats = false;
};

/// `real` is the type of all floating-point arithmetic. Integers are computed in 64 bits.
Translation translate(std::string_view operation, std::string_view expression, std::span<const Variable> variables,
                      ElementType real);

/// The code for the value in another type. Refuses to drop an imaginary part.
std::string converted(std::string_view operation, const Value& value, ElementType type);

}  // namespace tercet::detail
