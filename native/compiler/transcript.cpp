#include "transcript.h"

#include <clang/Lex/Preprocessor.h>

#include "core/text.h"
#include "files.h"
#include "reply.h"

namespace tercet::compiler {
namespace {

using clang::SourceLocation;
using clang::StringRef;

constexpr std::size_t max_tokens = 10'000'000;

class Recorder final : public clang::PPCallbacks {
 public:
  Recorder(clang::Preprocessor& preprocessor, Transcript& transcript)
      : preprocessor_(preprocessor), sources_(preprocessor.getSourceManager()), transcript_(transcript) {}

  bool FileNotFound(StringRef name) override {
    if (!preprocessor_.getLangOpts().CUDA) return false;
    transcript_.missing_headers.push_back(name.str());
    if (transcript_.missing_headers.size() == 1) {
      const auto stand_in = sources_.getFileManager().getOptionalFileRef(
          detail::cat(built_in_folder, "cuda/portable/tercet_host_header.h"));
      const SourceLocation here = static_cast<clang::Lexer*>(preprocessor_.getCurrentFileLexer())->getSourceLocation();
      preprocessor_.EnterSourceFile(sources_.createFileID(*stand_in, here, clang::SrcMgr::C_System), nullptr, here);
    }
    return true;
  }

  void InclusionDirective(SourceLocation hash, const clang::Token&, StringRef, bool, clang::CharSourceRange name,
                          clang::OptionalFileEntryRef file, StringRef, StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (!file) return;
    clang::CharSourceRange directive = name.getEnd().isMacroID() ? sources_.getExpansionRange(name.getEnd()) : name;
    directive.setBegin(hash);
    transcript_.inclusions.push_back({directive, file->getName().str(), {}});
  }

  void LexedFileChanged(clang::FileID file, LexedFileChangeReason reason, clang::SrcMgr::CharacteristicKind,
                        clang::FileID, SourceLocation) override {
    if (reason != LexedFileChangeReason::EnterFile || transcript_.inclusions.empty()) return;
    Inclusion& last = transcript_.inclusions.back();
    if (last.file.isInvalid() && sources_.getNonBuiltinFilenameForID(file) == last.path) last.file = file;
  }

  void SourceRangeSkipped(clang::SourceRange range, SourceLocation) override { transcript_.skipped.push_back(range); }

  void PragmaDirective(SourceLocation start, clang::PragmaIntroducerKind introducer) override {
    if (introducer != clang::PIK_HashPragma) return;
    const char* text = sources_.getCharacterData(start);
    const StringRef line(text, std::strcspn(text, "\r\n"));
    if (line.split("pragma").second.ltrim().starts_with("pack")) {
      transcript_.packing.emplace(transcript_.tokens.size(), line.split("//").first.split("/*").first);
    }
  }

 private:
  clang::Preprocessor& preprocessor_;
  clang::SourceManager& sources_;
  Transcript& transcript_;
};

}  // namespace

void record(clang::Preprocessor& preprocessor, Transcript& transcript) {
  preprocessor.addPPCallbacks(std::make_unique<Recorder>(preprocessor, transcript));
  preprocessor.setTokenWatcher([&](const clang::Token& token) {
    transcript.tokens.push_back(token);
    if (transcript.tokens.size() <= max_tokens) return;
    const clang::PresumedLoc place = preprocessor.getSourceManager().getPresumedLoc(token.getLocation());
    const auto line = static_cast<int>(place.getLine());
    give_up({detail::cat(place.getFilename(), ':', line, ": error: the source expands to more than ", max_tokens,
                         " tokens; look for macros or includes that expand without end"),
             place.getFilename(), line});
  });
}

}  // namespace tercet::compiler
