#include "transcript.h"

#include <clang/Lex/Preprocessor.h>

#include "core/text.h"
#include "cuda/headers.h"
#include "files.h"
#include "reply.h"

namespace tercet::compiler {
namespace {

using clang::SourceLocation;
using clang::StringRef;

constexpr std::size_t max_tokens = 10'000'000;

[[noreturn]] void refuse_expansion(const clang::SourceManager& sources, SourceLocation location) {
  const clang::PresumedLoc place = sources.getPresumedLoc(location);
  const auto line = static_cast<int>(place.getLine());
  give_up({detail::cat(place.getFilename(), ':', line, ": error: the source expands to more than ", max_tokens,
                       " tokens; look for macros or includes that expand without end"),
           place.getFilename(), line});
}

class Recorder final : public clang::PPCallbacks {
 public:
  Recorder(clang::Preprocessor& preprocessor, Transcript& transcript)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), transcript_(transcript) {}

  bool FileNotFound(StringRef) override { return preprocessor_.getLangOpts().CUDA; }

  void InclusionDirective(SourceLocation hash, const clang::Token&, StringRef name, bool is_angled,
                          clang::CharSourceRange name_range, clang::OptionalFileEntryRef file, StringRef, StringRef,
                          const clang::Module*, bool, clang::SrcMgr::CharacteristicKind) override {
    clang::CharSourceRange directive =
        name_range.getEnd().isMacroID() ? sources_.getExpansionRange(name_range.getEnd()) : name_range;
    directive.setBegin(hash);
    const std::string spelling = is_angled ? detail::cat('<', name, '>') : detail::cat('"', name, '"');
    transcript_.inclusions.push_back({directive, spelling, file ? file->getName().str() : "", {}});
    if (!file && preprocessor_.getLangOpts().CUDA && !std::exchange(has_stand_in_, true)) {
      const auto stand_in =
          sources_.getFileManager().getOptionalFileRef(detail::cat(built_in_folder, "cuda/portable/", host_header));
      preprocessor_.EnterSourceFile(sources_.createFileID(*stand_in, hash, clang::SrcMgr::C_System), nullptr, hash);
    }
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, SourceLocation) override {
    if (reason != LexedFileChangeReason::EnterFile || transcript_.inclusions.empty()) return;
    Inclusion& last = transcript_.inclusions.back();
    if (last.file.isInvalid() && sources_.getNonBuiltinFilenameForID(file) == last.path) last.file = file;
  }

  void SourceRangeSkipped(clang::SourceRange range, SourceLocation) override { transcript_.skipped.push_back(range); }

  void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
    const clang::MacroInfo& macro = *directive->getMacroInfo();
    if (macro.isVariadic())
      transcript_.variadic_definitions.emplace_back(name.getLocation(), macro.getDefinitionEndLoc());
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro, clang::SourceRange range,
                    const clang::MacroArgs*) override {
    // The parser never sees what expands in a condition, in another macro's argument, or to nothing.
    if (++expansions_ > max_tokens) refuse_expansion(sources_, name.getLocation());

    const SourceLocation start = range.getBegin();
    if (start.isFileID() && (start < outermost_use_.getBegin() || outermost_use_.getEnd() < start)) {
      outermost_use_ = range;
    } else if (range.getEnd().isFileID()) {
      // A macro that stands for another's name takes its arguments from the file.
      outermost_use_.setEnd(std::max(outermost_use_.getEnd(), range.getEnd()));
    }
    if (!macro.getMacroInfo()->isVariadic() || preprocessor_.isParsingIfOrElifDirective()) return;
    std::vector<clang::SourceRange>& uses = transcript_.variadic_uses;
    if (!uses.empty() && uses.back().getBegin() == outermost_use_.getBegin()) uses.pop_back();
    uses.push_back(outermost_use_);
  }

  void If(SourceLocation keyword, clang::SourceRange, ConditionValueKind value) override {
    note(keyword, "if", value == CVK_True, "");
  }
  void Elif(SourceLocation keyword, clang::SourceRange, ConditionValueKind value, SourceLocation) override {
    note(keyword, "elif", value == CVK_True, "");
  }
  void Ifdef(SourceLocation keyword, const clang::Token& name, const clang::MacroDefinition& macro) override {
    if (name.getIdentifierInfo()->getName() != front_end_macro)
      note(keyword, "if", static_cast<bool>(macro), "defined");
  }
  void Ifndef(SourceLocation keyword, const clang::Token&, const clang::MacroDefinition& macro) override {
    note(keyword, "if", !macro, "defined");
  }

 private:
  void note(SourceLocation keyword, std::string_view directive, bool outcome, std::string_view test) {
    transcript_.conditions.push_back({keyword, detail::cat(directive, " 1 ? ", outcome ? '1' : '0', " : ", test)});
  }

  clang::Preprocessor& preprocessor_;
  clang::SourceManager& sources_;
  Transcript& transcript_;
  clang::SourceRange outermost_use_;
  std::size_t expansions_ = 0;
  bool has_stand_in_ = false;
};

}  // namespace

void record(clang::Preprocessor& preprocessor, Transcript& transcript) {
  preprocessor.addPPCallbacks(std::make_unique<Recorder>(preprocessor, transcript));
  preprocessor.setTokenWatcher([&](const clang::Token& token) {
    transcript.tokens.push_back(token);
    if (transcript.tokens.size() > max_tokens) refuse_expansion(preprocessor.getSourceManager(), token.getLocation());
  });
}

}  // namespace tercet::compiler
