#include "ops/arithmetic.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "core/element.h"
#include "core/text.h"

namespace tercet::detail {
namespace {

constexpr ElementType boolean = ElementType::int8;

/// The functions of no argument, then of one, two and three.
constexpr std::array<std::string_view, 4> functions = {
    " index ",
    " abs real imag conj arg isnan isinf isfinite sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan"
    " asin acos atan sinh cosh tanh asinh acosh atanh erf erfc floor ceil round rint trunc ",
    " min max complex pow atan2 hypot fmod copysign ", " clamp fma "};

bool is_among(std::string_view word, std::string_view list) {
  return list.find(cat(' ', word, ' ')) != std::string_view::npos;
}

}  // namespace

std::string converted(std::string_view operation, const Value& value, ElementType type) {
  const char* name = kernel_type_name(type);
  if (value.type == type) return value.code;
  if (is_complex(value.type)) {
    if (is_complex(type)) return cat("convert_", name, '(', value.code, ')');
    fail(operation, "the result is complex, which ", element_of(type),
         " cannot hold; take its real part or its absolute value");
  }
  if (is_complex(type)) return cat('(', name, ")(", converted(operation, value, component_of(type)), ", 0)");
  if (is_real(value.type) && is_integer(type)) {
    // Drivers disagree on what saturation makes of NaN.
    return cat("(isnan(", value.code, ") ? 0 : convert_", name, "_sat(", value.code, "))");
  }
  return cat('(', name, ')', value.code);
}

Value Arithmetic::let(ElementType type, const std::string& code) {
  uses_floats_ |= !is_integer(type);
  Value value{cat("step", count_++), type};
  statements_ += cat("const ", kernel_type_name(type), ' ', value.code, " = ", code, "; ");
  return value;
}

std::string Arithmetic::as(ElementType type, const Value& value) {
  return value.type == type ? value.code : let(type, converted(operation_, value, type)).code;
}

ElementType Arithmetic::widened(ElementType type) const {
  if (is_integer(type)) return type == ElementType::uint64 ? type : ElementType::int64;
  return is_complex(type) ? complex_of(real_) : real_;
}

// The types are declared in order of rank.
ElementType Arithmetic::common(const Value& a, const Value& b) const {
  return std::max(widened(a.type), widened(b.type));
}

std::string Arithmetic::truth(const Value& value) { return binary("!=", value, {"0", boolean}).code; }

void Arithmetic::require_real(std::string_view what, const std::vector<Value>& operands) const {
  if (std::ranges::any_of(operands, is_complex, &Value::type)) {
    fail(operation_, what, " does not take complex numbers; use real, imag or abs first");
  }
}

Value Arithmetic::literal(std::uint64_t number) {
  const bool is_signed = number <= std::numeric_limits<std::int64_t>::max();
  return let(is_signed ? ElementType::int64 : ElementType::uint64, cat(number, "UL"));
}

Value Arithmetic::literal(double number) {
  if (is_double(real_)) return let(real_, cat("as_double(", std::bit_cast<std::uint64_t>(number), "UL)"));
  return let(real_, cat("as_float(", std::bit_cast<std::uint32_t>(static_cast<float>(number)), "U)"));
}

Value Arithmetic::unary(char symbol, const Value& operand) {
  if (symbol == '+') return operand;
  if (symbol == '!') return let(boolean, "!" + truth(operand));
  if (symbol == '~') return integer_binary("^", operand, {"-1", boolean});
  if (is_integer(operand.type)) return integer_binary("-", {"0", boolean}, operand);
  return let(widened(operand.type), "-" + as(widened(operand.type), operand));
}

Value Arithmetic::binary(std::string_view symbol, const Value& left, const Value& right) {
  if (symbol == "&&" || symbol == "||") return let(boolean, join(std::array{truth(left), truth(right)}, symbol));
  const ElementType type = common(left, right);
  const bool compares = is_among(symbol, " == != < <= > >= ");
  if (is_complex(type)) return complex_binary(symbol, left, right);
  if (symbol == "%" && is_real(type)) return call("fmod", {left, right});
  if (!compares && (is_integer(type) || !is_among(symbol, " + - * / "))) return integer_binary(symbol, left, right);
  return let(compares ? boolean : type, join(std::array{as(type, left), as(type, right)}, symbol));
}

Value Arithmetic::integer_binary(std::string_view symbol, const Value& left, const Value& right) {
  const ElementType type = common(left, right);
  if (!is_integer(type)) fail(operation_, "the operators ~ & | ^ << and >> take integers alone");
  if (symbol == "/" || symbol == "%") {
    const std::string operands = join(std::array{as(type, left), as(type, right)});
    return let(type, cat(symbol == "/" ? "quotient_" : "remainder_", kernel_type_name(type), '(', operands, ')'));
  }
  if (symbol == ">>") return let(widened(left.type), cat(as(widened(left.type), left), " >> ", right.code));
  // Only unsigned arithmetic is sure to wrap.
  return let(symbol == "<<" ? widened(left.type) : type, cat("(ulong)", left.code, symbol, "(ulong)", right.code));
}

Value Arithmetic::complex_binary(std::string_view symbol, const Value& left, const Value& right) {
  if (!is_among(symbol, " + - * / == != ")) require_real(symbol, {left, right});
  const ElementType type = complex_of(real_);
  // A real factor or divisor scales both parts.
  const bool right_scales = (symbol == "*" || symbol == "/") && !is_complex(right.type);
  const bool left_scales = symbol == "*" && !is_complex(left.type);
  const std::string a = as(left_scales ? real_ : type, left);
  const std::string b = as(right_scales ? real_ : type, right);
  if (symbol == "==" || symbol == "!=") return let(boolean, cat(symbol == "==" ? "all(" : "any(", a, symbol, b, ')'));
  if (symbol == "+" || symbol == "-" || left_scales || right_scales) return let(type, cat(a, symbol, b));
  return let(type, cat(symbol == "*" ? "complex_product(" : "complex_quotient(", a, ", ", b, ')'));
}

Value Arithmetic::choose(const Value& condition, const Value& yes, const Value& no) {
  const ElementType type = common(yes, no);
  const std::array parts = {truth(condition), as(type, yes), as(type, no)};
  return let(type, cat(parts[0], " ? ", parts[1], " : ", parts[2]));
}

Value Arithmetic::extreme(char comparison, const Value& a, const Value& b) {
  const ElementType type = common(a, b);
  const std::string x = as(type, a);
  const std::string y = as(type, b);
  return let(type, cat(x, comparison, y, " || ", x, " != ", x, " ? ", x, " : ", y));
}

Value Arithmetic::complex_call(std::string_view function, const Value& z) {
  const ElementType type = complex_of(real_);
  const std::string code = as(type, z);
  const std::string re = code + ".x";
  const std::string im = code + ".y";
  if (function == "real" || function == "imag") return let(real_, function == "real" ? re : im);
  if (function == "abs") return let(real_, cat("hypot(", re, ", ", im, ')'));
  if (function == "arg") return let(real_, cat("atan2(", im, ", ", re, ')'));
  if (function == "conj") return let(type, cat("(COMPLEX)(", re, ", -", im, ')'));
  if (function == "exp") return let(type, cat("exp(", re, ") * (COMPLEX)(cos(", im, "), sin(", im, "))"));
  if (!function.starts_with("is")) require_real(function, {z});
  return let(boolean, cat(function == "isfinite" ? "all(" : "any(", function, '(', code, "))"));
}

Value Arithmetic::unary_call(std::string_view function, const Value& x) {
  if (is_complex(x.type) || function == "arg") return complex_call(function, x);
  if (function == "real" || function == "conj") return x;
  if (function == "imag") return let(x.type, "0");
  if (is_integer(x.type) && function == "abs") return let(widened(x.type), cat("abs(", as(widened(x.type), x), ')'));
  if (is_integer(x.type) && is_among(function, " floor ceil round rint trunc ")) return x;
  return let(function.starts_with("is") ? boolean : real_,
             cat(function == "abs" ? "fabs" : function, '(', as(real_, x), ')'));
}

Value Arithmetic::call(std::string_view function, const std::vector<Value>& arguments) {
  const auto* list = std::ranges::find_if(functions, [&](std::string_view names) { return is_among(function, names); });
  if (list == functions.end()) fail(operation_, "there is no function \"", function, "\"; use", join(functions, "or"));
  if (list - functions.begin() != std::ssize(arguments)) {
    fail(operation_, function, " takes ", list - functions.begin(), " arguments, not ", arguments.size());
  }
  if (arguments.empty()) return {"index", ElementType::int64};
  if (arguments.size() == 1) return unary_call(function, arguments[0]);

  require_real(function, arguments);
  if (function == "min" || function == "max") return extreme(function == "min" ? '<' : '>', arguments[0], arguments[1]);
  if (function == "clamp") return extreme('<', extreme('>', arguments[0], arguments[1]), arguments[2]);
  std::vector<std::string> reals;
  reals.reserve(arguments.size());
  for (const Value& argument : arguments) reals.push_back(as(real_, argument));
  if (function == "complex") return let(complex_of(real_), cat("(COMPLEX)(", join(reals), ')'));
  return let(real_, cat(function, '(', join(reals), ')'));
}

}  // namespace tercet::detail
