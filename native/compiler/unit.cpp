#include "unit.h"

#include <clang/AST/GlobalDecl.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnostic.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>

#include "core/text.h"
#include "file_system.h"
#include "flags.h"
#include "ir.h"
#include "reply.h"
#include "syntax.h"
#include "tercet/error.h"

namespace tercet::compiler {
namespace {

constexpr std::size_t max_reported_errors = 10;
constexpr std::size_t max_error_bytes = 4000;
constexpr unsigned max_parse_errors = 100'000;

SourceError describe(const clang::LangOptions& language, clang::FullSourceLoc location,
                     clang::DiagnosticsEngine::Level level, llvm::StringRef message,
                     llvm::ArrayRef<clang::CharSourceRange> ranges) {
  SourceError error = {location};
  llvm::raw_string_ostream text(error.failure.message);
  if (location.isInvalid()) {
    text << message << '\n';
    return error;
  }
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->SnippetLineLimit = 1;
  options->ShowLineNumbers = false;
  options->ShowPresumedLoc = true;
  options->MacroBacktraceLimit = 3;
  options->ShowCarets = location.getFileLoc().getColumnNumber() < 400;
  clang::TextDiagnostic(text, language, options.get()).emitDiagnostic(location, level, message, ranges, {});
  const clang::PresumedLoc place = location.getFileLoc().getPresumedLoc();
  error.failure.file = place.getFilename();
  error.failure.line = static_cast<int>(place.getLine());
  return error;
}

class ErrorCollector final : public clang::DiagnosticConsumer {
 public:
  ErrorCollector(const clang::CompilerInstance& compiler, std::vector<SourceError>& errors)
      : compiler_(compiler), errors_(errors) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& diagnostic) override {
    const bool is_error = level >= clang::DiagnosticsEngine::Error;
    if (!is_error && (errors_.empty() || errors_.back().failure.message.size() > max_error_bytes)) return;
    llvm::SmallString<256> message;
    diagnostic.FormatDiagnostic(message);
    clang::FullSourceLoc location;
    if (diagnostic.hasSourceManager())
      location = clang::FullSourceLoc(diagnostic.getLocation(), diagnostic.getSourceManager());
    SourceError error = describe(compiler_.getLangOpts(), location, level, message, diagnostic.getRanges());
    if (is_error) {
      // Clang would go on, and two such includes in a file make 2^200.
      if (diagnostic.getID() == clang::diag::err_pp_include_too_deep) {
        give_up({detail::cat(error.failure.file, ':', error.failure.line, ": error: ", message.str().str(),
                             "; add an include guard or #pragma once"),
                 error.failure.file, error.failure.line});
      }
      error.is_directive = diagnostic.getID() == clang::diag::err_pp_hash_error;
      errors_.push_back(std::move(error));
      return;
    }
    // An error inside one of our templates belongs to the user's line that led there.
    SourceError& last = errors_.back();
    last.failure.message += error.failure.message;
    if (last.failure.file.starts_with(built_in_folder) && location.isValid()) {
      last = {error.location, {last.failure.message, error.failure.file, error.failure.line}};
    }
  }

 private:
  const clang::CompilerInstance& compiler_;
  std::vector<SourceError>& errors_;
};

/// Generates code as the parse goes, but leaves the module open.
class Generate final : public clang::ASTFrontendAction {
 public:
  clang::CodeGenerator* generator = nullptr;

 private:
  struct Consumer final : clang::MultiplexConsumer {
    using MultiplexConsumer::MultiplexConsumer;
    void HandleTranslationUnit(clang::ASTContext&) override {}

    /// Host code is not read. A constructor is, since only an empty one suits a device variable.
    bool shouldSkipFunctionBody(clang::Decl* declaration) override {
      const clang::FunctionDecl* function = declaration->getAsFunction();
      return function != nullptr && !function->hasAttr<clang::CUDADeviceAttr>() && !is_kernel(*function) &&
             !llvm::isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(function);
    }
  };

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef name) override {
    generator = clang::CreateLLVMCodeGen(compiler.getDiagnostics(), name, &compiler.getVirtualFileSystem(),
                                         compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(),
                                         compiler.getCodeGenOpts(), llvm_context());
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.emplace_back(generator);
    return std::make_unique<Consumer>(std::move(consumers));
  }
};

/// A `constant` pointer may lead to a buffer or to a program's own table, so both must be in global memory.
struct ConstantAsGlobal : clang::TargetInfo {
  static void apply(clang::TargetInfo& target) {
    static clang::LangASMap spaces;
    std::ranges::copy(target.getAddressSpaceMap(), std::begin(spaces));
    spaces[static_cast<unsigned>(clang::LangAS::opencl_constant)] = global_space;
    target.*(&ConstantAsGlobal::AddrSpaceMap) = &spaces;
  }
};

}  // namespace

void report(std::span<const SourceError> errors, const std::string& advice) {
  std::string message;
  for (const SourceError& error : errors.first(std::min(errors.size(), max_reported_errors))) {
    message += error.failure.message;
  }
  if (errors.size() > max_reported_errors) {
    message += detail::cat("and ", errors.size() - max_reported_errors, " more errors\n");
  }
  message += advice;
  throw CompileError(llvm::StringRef(message).rtrim().str(), errors.front().failure.file, errors.front().failure.line);
}

struct Unit::Clang {
  clang::CompilerInstance compiler;
  Generate action;
};

Unit::Unit(const compile::Request& request, Files& files) : clang_(std::make_unique<Clang>()) {
  clang::CompilerInstance& compiler = clang_->compiler;
  compiler.createDiagnostics(new ErrorCollector(compiler, errors_));
  const std::vector<std::string> flags = clang_flags(request);
  std::vector<const char*> arguments;
  arguments.reserve(flags.size());
  for (const std::string& flag : flags) arguments.push_back(flag.c_str());
  clang::CompilerInvocation::CreateFromArgs(compiler.getInvocation(), arguments, compiler.getDiagnostics());
  compiler.getFrontendOpts().SkipFunctionBodies = request.language == compile::Language::cuda;
  compiler.getDiagnosticOpts().ErrorLimit = max_parse_errors;
  compiler.createDiagnostics(new ErrorCollector(compiler, errors_));
  if (!errors_.empty() || !compiler.createTarget()) report(errors_);
  ConstantAsGlobal::apply(compiler.getTarget());

  const std::string& name = request.options.name;
  files.put(name, request.source);
  files.put(defines_file, define_directives(request.options));
  compiler.createFileManager(make_file_system(files));
  const clang::FrontendInputFile input(name == "-" ? "./-" : name, compiler.getFrontendOpts().DashX);
  if (!clang_->action.BeginSourceFile(compiler, input)) report(errors_);
  record(compiler.getPreprocessor(), transcript_);
  llvm::cantFail(clang_->action.Execute());
}

// Taking Clang apart would only cost time.
Unit::~Unit() { llvm::BuryPointer(std::move(clang_)); }

clang::ASTContext& Unit::ast() const { return clang_->compiler.getASTContext(); }

clang::SourceManager& Unit::sources() const { return clang_->compiler.getSourceManager(); }

std::string Unit::spelling(const clang::Token& token) const {
  if (token.is(clang::tok::annot_pragma_loop_hint)) {
    const auto& hint = *static_cast<const clang::PragmaLoopHintInfo*>(token.getAnnotationValue());
    if (!hint.PragmaName.getIdentifierInfo()->isStr("unroll")) return {};
    std::string text = "_Pragma(\"unroll";
    for (const clang::Token& part : hint.Toks) text += ' ' + spelling(part);
    return text + "\")";
  }
  if (token.isAnnotation() || token.is(clang::tok::eof)) return {};
  return clang_->compiler.getPreprocessor().getSpelling(token);
}

std::string_view Unit::path_of(clang::SourceLocation location) const {
  return sources().getFilename(sources().getExpansionLoc(location));
}

bool Unit::is_built_in(const clang::DeclaratorDecl& declaration) const {
  clang::Sema& sema = clang_->compiler.getSema();
  clang::LookupResult found(sema, declaration.getDeclName(), {}, clang::Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  return sema.LookupBuiltin(found) && !found.empty();
}

SourceError Unit::error_at(clang::SourceLocation location, const std::string& message) const {
  return describe(clang_->compiler.getLangOpts(), clang::FullSourceLoc(location, sources()),
                  clang::DiagnosticsEngine::Error, message, {});
}

void Unit::fail_at(clang::SourceLocation location, const std::string& message) const {
  report(std::array{error_at(location, message)});
}

std::string Unit::export_symbol(const clang::DeclaratorDecl& declaration) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
  const clang::GlobalDecl global =
      function != nullptr ? clang::GlobalDecl(function) : clang::GlobalDecl(llvm::cast<clang::VarDecl>(&declaration));
  clang_->action.generator->GetAddrOfGlobal(global, false);
  return clang_->action.generator->GetMangledName(global).str();
}

llvm::Module& Unit::finish_module() {
  clang_->action.generator->HandleTranslationUnit(ast());
  if (!errors_.empty()) report(errors_);
  return *clang_->action.generator->ReleaseModule();
}

}  // namespace tercet::compiler
