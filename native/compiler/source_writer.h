#pragma once

#include <llvm/ADT/DenseMap.h>

#include <map>
#include <string>

#include "unit.h"

namespace tercet::compiler {

/// `#line` for a place, on a line of its own.
std::string line_directive(const Unit& unit, clang::SourceLocation location);

/// Writes a unit's text out as one file for another compiler, with its defines and includes inlined. Macros and
/// conditions are left to that compiler, except for the use of a macro from which an edited token comes.
class SourceWriter {
 public:
  explicit SourceWriter(const Unit& unit);

  /// The text that stands for the token at `location`, or for one that many tokens after it.
  std::string& edit(clang::SourceLocation location, int step = 0);

  std::string write(const CompileOptions& options) const;

 private:
  struct Replacement {
    unsigned end = 0;
    std::string text;
  };
  using Replacements = std::map<unsigned, Replacement>;  ///< By where they start in a file.

  std::string write_file(clang::FileID file) const;
  void add_edits(clang::FileID file, Replacements& replacements) const;
  std::string expansion_around(std::size_t token) const;

  const Unit& unit_;
  llvm::DenseMap<clang::SourceLocation, std::size_t> token_at_;
  std::map<std::size_t, std::string> edits_;
};

}  // namespace tercet::compiler
