#pragma once

#include "support/suite.h"

namespace tercet::testing {

enum class Language : std::uint8_t { opencl, cuda };

/// A small kernel, `k(GLOBAL int* x, int n)`, in words that both languages know: GLOBAL, SHARED, CONSTANT, FUNCTION,
/// BARRIER, FENCE, `t` for the thread, `b` for the block, and CUDA's atomics. `x` is a view of zeros inside a larger
/// buffer. Comments mark the lines that a fault must name: "// fault" and "// other".
struct Snippet {
  std::string body;
  std::string before;  ///< At file scope.
  Grid grid = Grid::blocks(1).threads(64);
  int n = 0;
  std::int64_t length = 64;
};

class SnippetTest : public ::testing::Test {
 protected:
  virtual Language language() const { return Language::cuda; }

  KernelModule compile(const Device& gpu, const Snippet& snippet) const;

  /// Returns `x`. Whether it faults or not, it checks that the memory around `x` is untouched.
  Ints run(const Device& gpu, const Snippet& snippet) const;

  /// Runs it twice, and checks the kind, the lines, that the message repeats the fields and is the same each time, and
  /// that the device still works.
  KernelFault fault_of(const Device& gpu, FaultKind kind, const Snippet& snippet) const;

 private:
  std::string source_of(const Snippet& snippet) const;
};

class BothLanguages : public SnippetTest, public ::testing::WithParamInterface<Language> {
  Language language() const override { return GetParam(); }
};

inline void PrintTo(Language language, std::ostream* text) {
  *text << (language == Language::cuda ? "cuda" : "opencl");
}

/// The number of the first line whose comment has this word, or -1.
int marked_line(std::istream&& source, const std::string& word);

}  // namespace tercet::testing

// NOLINTBEGIN(bugprone-macro-parentheses): it names a class
#define TERCET_LANGUAGE_SUITE(Suite)                                                     \
  class Suite : public BothLanguages {};                                                 \
  INSTANTIATE_TEST_SUITE_P(, Suite, ::testing::Values(Language::opencl, Language::cuda), \
                           ::testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)
