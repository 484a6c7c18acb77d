#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compile/protocol.h"
#include "files.h"
#include "transcript.h"

namespace clang {
class ASTContext;
class DeclaratorDecl;
class SourceManager;
}  // namespace clang

namespace llvm {
class Module;
}

namespace tercet::compiler {

struct SourceError {
  clang::SourceLocation location;
  compile::Failure failure;   ///< Its message has the source line and the notes.
  bool is_directive = false;  ///< It is an #error.
};

/// Throws a CompileError with the first few of the errors, of which there is at least one.
[[noreturn]] void report(std::span<const SourceError> errors, const std::string& advice = {});

/// A source as Clang read it, errors and all.
class Unit {
 public:
  Unit(const compile::Request& request, Files& files);
  ~Unit();

  const std::vector<SourceError>& errors() const { return errors_; }
  const Transcript& transcript() const { return transcript_; }
  clang::ASTContext& ast() const;
  clang::SourceManager& sources() const;

  /// A token as source text; empty for a pragma that needs no passing on.
  std::string spelling(const clang::Token& token) const;
  /// Where the text at `location` stands once macros are expanded.
  std::string_view path_of(clang::SourceLocation location) const;
  /// Whether the language has a function of the same name.
  bool is_built_in(const clang::DeclaratorDecl& declaration) const;
  SourceError error_at(clang::SourceLocation location, const std::string& message) const;
  [[noreturn]] void fail_at(clang::SourceLocation location, const std::string& message) const;

  /// The name in the module of a function or variable, which is emitted even if nothing uses it.
  std::string export_symbol(const clang::DeclaratorDecl& declaration);
  /// Ends code generation, and reports any errors. The module lives as long as the process.
  llvm::Module& finish_module();

 private:
  struct Clang;

  std::vector<SourceError> errors_;
  Transcript transcript_;
  std::unique_ptr<Clang> clang_;
};

}  // namespace tercet::compiler
