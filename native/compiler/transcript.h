#pragma once

#include <clang/Basic/SourceLocation.h>
#include <clang/Lex/Token.h>

#include <string>
#include <vector>

namespace clang {
class Preprocessor;
}

namespace tercet::compiler {

struct Inclusion {
  clang::CharSourceRange directive;
  std::string spelling;  ///< With its quotes or angle brackets.
  std::string path;      ///< Empty if it was not found.
  clang::FileID file;    ///< Invalid if a guard kept it out.
};

/// An #if, #elif, #ifdef or #ifndef that was tested.
struct Condition {
  clang::SourceLocation keyword;
  std::string settled;  ///< In the keyword's place, it gives the same outcome whatever macros there are.
};

/// What the preprocessor did, from which source can be written out again for another compiler.
struct Transcript {
  std::vector<clang::Token> tokens;  ///< As the parser got them.
  std::vector<Inclusion> inclusions;
  std::vector<Condition> conditions;
  std::vector<clang::SourceRange> variadic_definitions;  ///< Each from the macro's name on.
  std::vector<clang::SourceRange> variadic_uses;         ///< The outermost uses of macros that lead to one of those.
  std::vector<clang::SourceRange> skipped;               ///< By #if.
};

/// In CUDA C++ a missing header is taken for host code's, and the usual C headers stand in for it.
void record(clang::Preprocessor& preprocessor, Transcript& transcript);

}  // namespace tercet::compiler
