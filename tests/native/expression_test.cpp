// Random expressions. Whatever the text, `map` runs it or refuses it: no kernel fails to compile, and none faults.

#include <array>
#include <cmath>
#include <limits>

#include "support/suite.h"

namespace tercet::testing {
namespace {

constexpr std::array leaves = {"n", "u", "x", "z", "0", "-1", "0.5", "64", "0xffffffffffffffff", "1e300", "index()"};
constexpr std::array operators = {
    "+", "-", "*", "/", "%", "<", ">=", "==", "!=", "&&", "||", "&", "|", "^", "<<", ">>"};
constexpr std::array prefixes = {"-",    "!",   "~",   "+",     "abs",      "real",  "imag",
                                 "conj", "arg", "exp", "isnan", "isfinite", "floor", "sqrt"};
constexpr std::array functions = {"min", "max", "complex", "pow"};

class Writer {
 public:
  template <class List>
  std::string pick(const List& list) {
    return list[below(list.size())];
  }

  std::size_t below(std::size_t limit) { return engine_() % limit; }

  std::string expression(int depth) {
    if (depth == 0) return pick(leaves);
    const std::array parts = {expression(depth - 1), expression(static_cast<int>(below(depth))), pick(leaves)};
    switch (below(6)) {
      case 0:
        return pick(prefixes) + "(" + parts[0] + ")";
      case 1:
        return pick(functions) + "(" + parts[0] + ", " + parts[1] + ")";
      case 2:
        return "(" + parts[0] + " ? " + parts[1] + " : " + parts[2] + ")";
      default:
        return "(" + parts[0] + pick(operators) + parts[1] + ")";
    }
  }

 private:
  std::mt19937 engine_{5};
};

class Expressions : public ::testing::Test {
 protected:
  bool runs(const std::string& text) {
    SCOPED_TRACE(text);
    try {
      map("n + u + x + z + " + text, {n_, u_, x_, z_}, output_);
    } catch (const std::invalid_argument&) {
      return false;
    }
    gpu_.synchronize();
    return true;
  }

  Writer writer;

 private:
  Device gpu_ = Device::open("emulator");
  AnyBuffer n_ = gpu_.upload(std::vector<std::int64_t>{0, -1, std::numeric_limits<std::int64_t>::min()});
  AnyBuffer u_ = gpu_.upload(std::vector<std::uint8_t>{255, 0, 7});
  AnyBuffer x_ = gpu_.upload(Floats{NAN, -0.0F, 1e38F});
  AnyBuffer z_ = gpu_.upload(std::vector<ComplexF>{0, {1, INFINITY}, {2, -3}});
  AnyBuffer output_ = gpu_.allocate<ComplexF>(3);
};

TEST_F(Expressions, WellFormedOnesRunOrAreRefusedForTheirTypes) {
  int ran = 0;
  for (int i = 0; i < 120; ++i) ran += runs(writer.expression(3)) ? 1 : 0;
  EXPECT_GT(ran, 40);
}

TEST_F(Expressions, DamagedOnesRunOrAreRefused) {
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string text = writer.expression(3);
    for (int j = 0; j < 3; ++j) text[writer.below(text.size())] = static_cast<char>(writer.below(256));
    refused += runs(text) ? 0 : 1;
  }
  EXPECT_GT(refused, 2500);
}

}  // namespace
}  // namespace tercet::testing
