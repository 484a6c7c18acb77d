#include "ops/expression.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

#include "core/text.h"
#include "ops/arithmetic.h"

namespace tercet::detail {
namespace {

constexpr std::size_t max_length = 4096;
constexpr int max_depth = 64;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view name_characters = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

struct Operator {
  std::string_view symbol;
  int precedence;
};

// C's, with the longer symbols first.
constexpr std::array<Operator, 18> operators = {{{"||", 1},
                                                 {"&&", 2},
                                                 {"==", 6},
                                                 {"!=", 6},
                                                 {"<=", 7},
                                                 {">=", 7},
                                                 {"<<", 8},
                                                 {">>", 8},
                                                 {"|", 3},
                                                 {"^", 4},
                                                 {"&", 5},
                                                 {"<", 7},
                                                 {">", 7},
                                                 {"+", 9},
                                                 {"-", 9},
                                                 {"*", 10},
                                                 {"/", 10},
                                                 {"%", 10}}};

class Parser {
 public:
  Parser(std::string_view operation, std::string_view text, std::span<const Variable> variables, ElementType real)
      : operation_(operation),
        text_(text),
        rest_(text),
        variables_(variables.begin(), variables.end()),
        is_used_(variables.size()),
        arithmetic_(operation, real) {}

  Translation run() {
    const Value result = conditional(0);
    if (!rest().empty()) expected("an operator");
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      if (is_used_[i]) continue;
      const std::string_view name = variables_[i].name;
      fail(operation_, '"', text_, "\" does not use operand ", i + 1, name.empty() ? "" : cat(" (", name, ')'),
           "; pass one operand for each name");
    }
    return arithmetic_.finish(result);
  }

 private:
  std::string_view rest() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_;
  }

  bool starts_with_one_of(std::string_view characters) { return rest().substr(0, 1).find_first_of(characters) == 0; }

  bool skip(std::string_view symbol) {
    if (!rest().starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  void require(std::string_view symbol) {
    if (!skip(symbol)) expected(cat('"', symbol, '"'));
  }

  [[noreturn]] void expected(std::string_view what) const {
    fail(operation_, "expected ", what, " at character ", text_.size() - rest_.size() + 1, " of \"", text_, '"');
  }

  Value conditional(int depth) {
    Value condition = binary(1, depth);
    if (!skip("?")) return condition;
    const Value yes = conditional(depth + 1);
    require(":");
    return arithmetic_.choose(condition, yes, conditional(depth + 1));
  }

  Value binary(int precedence, int depth) {
    Value left = unary(depth);
    while (true) {
      const auto* next = std::ranges::find_if(operators, [&](auto known) { return rest().starts_with(known.symbol); });
      if (next == operators.end() || next->precedence < precedence) return left;
      skip(next->symbol);
      left = arithmetic_.binary(next->symbol, left, binary(next->precedence + 1, depth));
    }
  }

  Value unary(int depth) {
    if (depth > max_depth) fail(operation_, "the expression nests more than ", max_depth, " deep; split it");
    if (starts_with_one_of("+-!~")) {
      const char symbol = rest_.front();
      rest_.remove_prefix(1);
      return arithmetic_.unary(symbol, unary(depth + 1));
    }
    if (skip("(")) {
      Value inner = conditional(depth + 1);
      require(")");
      return inner;
    }
    if (starts_with_one_of(digits) || starts_with_one_of(".")) return number();

    const std::string_view name = rest_.substr(0, rest_.find_first_not_of(name_characters));
    if (name.empty()) expected("a name or a number");
    skip(name);
    if (!skip("(")) return variable(name);
    std::vector<Value> arguments;
    while (!skip(")")) {
      if (!arguments.empty() && !skip(",")) expected("\",\" or \")\"");
      arguments.push_back(conditional(depth + 1));
    }
    return arithmetic_.call(name, arguments);
  }

  template <class T, class... Base>
  T read(Base... base) {
    T value{};
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base...);
    if (error != std::errc()) expected("a number that fits in 64 bits");
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  Value number() {
    if (skip("0x")) return arithmetic_.literal(read<std::uint64_t>(16));
    const std::size_t end = rest_.find_first_not_of(digits);
    const bool is_whole = end == std::string_view::npos || rest_.find_first_of(".eEf", end) != end;
    if (is_whole) return arithmetic_.literal(read<std::uint64_t>());
    const auto value = read<double>();
    if (rest_.starts_with('f')) skip("f");
    return arithmetic_.literal(value);
  }

  Value variable(std::string_view name) {
    auto found = std::ranges::find(variables_, name, &Variable::name);
    if (found == variables_.end()) found = std::ranges::find(variables_, "", &Variable::name);
    if (found == variables_.end()) fail(operation_, '"', text_, "\" needs an operand for ", name);
    found->name = name;
    is_used_[found - variables_.begin()] = true;
    return {cat("operand", found - variables_.begin()), found->type};
  }

  std::string_view operation_;
  std::string_view text_;
  std::string_view rest_;
  std::vector<Variable> variables_;
  std::vector<bool> is_used_;
  Arithmetic arithmetic_;
};

}  // namespace

Translation translate(std::string_view operation, std::string_view expression, std::span<const Variable> variables,
                      ElementType real) {
  if (expression.size() > max_length) {
    fail(operation, "the expression has ", expression.size(), " characters, and the limit is ", max_length,
         "; write a kernel");
  }
  return Parser(operation, expression, variables, real).run();
}

}  // namespace tercet::detail
