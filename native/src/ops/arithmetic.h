#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ops/expression.h"

namespace tercet::detail {

/// What the operators and functions of an expression mean. Each call writes a statement, and returns its variable.
class Arithmetic {
 public:
  Arithmetic(std::string_view operation, ElementType real) : operation_(operation), real_(real) {}

  Value literal(std::uint64_t number);
  Value literal(double number);
  Value unary(char symbol, const Value& operand);
  Value binary(std::string_view symbol, const Value& left, const Value& right);
  Value choose(const Value& condition, const Value& yes, const Value& no);
  Value call(std::string_view function, const std::vector<Value>& arguments);

  Translation finish(const Value& result) { return {std::move(statements_), result, uses_floats_}; }

 private:
  Value let(ElementType type, const std::string& code);
  std::string as(ElementType type, const Value& value);
  ElementType widened(ElementType type) const;
  ElementType common(const Value& a, const Value& b) const;
  std::string truth(const Value& value);
  void require_real(std::string_view what, const std::vector<Value>& operands) const;

  Value complex_binary(std::string_view symbol, const Value& left, const Value& right);
  Value integer_binary(std::string_view symbol, const Value& left, const Value& right);
  Value extreme(char comparison, const Value& a, const Value& b);
  Value complex_call(std::string_view function, const Value& z);
  Value unary_call(std::string_view function, const Value& x);

  std::string_view operation_;
  ElementType real_;
  std::string statements_;
  int count_ = 0;
  bool uses_floats_ = false;
};

}  // namespace tercet::detail
