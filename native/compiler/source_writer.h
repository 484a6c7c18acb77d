#pragma once

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <string>

#include "unit.h"

namespace tercet::compiler {

/// Writes a unit's text out as one file for another compiler, with its defines and includes inlined. Macros and
/// conditions are left to that compiler, except for the use of a macro from which an edited token comes.
class SourceWriter {
 public:
  explicit SourceWriter(const Unit& unit);

  /// The text that stands for the token at `location`, or for one that many tokens after it.
  std::string& edit(clang::SourceLocation location, int step = 0);
  void erase(std::size_t token);
  /// Writes `directive` in place of the included file.
  void replace(const Inclusion& inclusion, std::string directive) { directives_[&inclusion] = std::move(directive); }
  /// Writes `text` in place of words that only the preprocessor saw.
  void replace(clang::SourceRange words, std::string text) { words_.emplace_back(words, std::move(text)); }
  /// Leaves the other compiler no macro with `...`.
  void expand_variadic_macros();

  std::string write() const;

 private:
  struct Replacement {
    unsigned end = 0;
    std::string text;
  };
  using Replacements = std::map<unsigned, Replacement>;  ///< By where they start in a file.

  std::string write_file(clang::FileID file) const;
  void add(clang::CharSourceRange range, const std::string& text, Replacements& replacements) const;
  void add_edits(clang::FileID file, Replacements& replacements) const;
  std::string expansion_around(std::size_t token) const;

  const Unit& unit_;
  llvm::DenseMap<clang::SourceLocation, std::size_t> token_at_;
  std::map<std::size_t, std::string> edits_;
  std::map<const Inclusion*, std::string> directives_;
  std::vector<std::pair<clang::SourceRange, std::string>> words_;
};

}  // namespace tercet::compiler
