#include "source_writer.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include "core/text.h"
#include "flags.h"

namespace tercet::compiler {
namespace {

using detail::cat;

constexpr llvm::StringRef byte_order_mark = "\xEF\xBB\xBF";

clang::CharSourceRange as_characters(const Unit& unit, clang::CharSourceRange range) {
  return clang::Lexer::getAsCharRange(range, unit.sources(), unit.ast().getLangOpts());
}

/// `#line` for a place, on a line of its own.
std::string line_directive(const Unit& unit, clang::SourceLocation location) {
  const clang::PresumedLoc place = unit.sources().getPresumedLoc(location);
  return cat("\n#line ", place.getLine(), " \"", clang::Lexer::Stringify(place.getFilename()), "\"\n");
}

}  // namespace

SourceWriter::SourceWriter(const Unit& unit) : unit_(unit) {
  for (const auto& [index, token] : llvm::enumerate(unit.transcript().tokens)) token_at_[token.getLocation()] = index;
}

std::string& SourceWriter::edit(clang::SourceLocation location, int step) {
  const auto found = token_at_.find(location);
  if (found == token_at_.end()) unit_.fail_at(location, "declare this kernel with a parameter list of its own");
  const std::size_t index = found->second + step;
  return edits_.try_emplace(index, unit_.spelling(unit_.transcript().tokens[index])).first->second;
}

void SourceWriter::erase(std::size_t token) {
  // A pragma's token is its "#".
  const clang::Token& erased = unit_.transcript().tokens[token];
  edits_[token] = erased.isAnnotation() && erased.getLocation().isFileID() ? "//" : " ";
}

void SourceWriter::expand_variadic_macros() {
  const Transcript& transcript = unit_.transcript();
  for (const clang::SourceRange definition : transcript.variadic_definitions) {
    const llvm::StringRef name = clang::Lexer::getSourceText(
        clang::CharSourceRange::getTokenRange(definition.getBegin()), unit_.sources(), unit_.ast().getLangOpts());
    replace(definition, name.str() + " variadic_macros_cannot_be_used_here");
  }
  std::map<clang::SourceLocation, clang::SourceRange> unseen;
  for (const clang::SourceRange use : transcript.variadic_uses) unseen.emplace(use.getBegin(), use);
  for (const clang::Token& token : transcript.tokens) {
    if (unseen.erase(unit_.sources().getExpansionLoc(token.getLocation())) != 0) edit(token.getLocation());
  }
  for (const auto& [start, use] : unseen) replace(use, " ");
}

std::string SourceWriter::write() const {
  const auto defines = std::ranges::find(unit_.transcript().inclusions, defines_file, &Inclusion::path);
  return write_file(defines->file) + write_file(unit_.sources().getMainFileID());
}

std::string SourceWriter::write_file(clang::FileID file) const {
  const clang::SourceManager& sources = unit_.sources();
  Replacements replacements;
  for (const Inclusion& inclusion : unit_.transcript().inclusions) {
    if (sources.getFileID(inclusion.directive.getBegin()) != file) continue;
    const clang::CharSourceRange range = as_characters(unit_, inclusion.directive);
    const auto replaced = directives_.find(&inclusion);
    std::string text = replaced != directives_.end() ? replaced->second : "";
    // The blank line ends any backslash on the file's last line.
    if (text.empty() && inclusion.file.isValid()) text = write_file(inclusion.file) + '\n';
    replacements[sources.getFileOffset(range.getBegin())] = {sources.getFileOffset(range.getEnd()),
                                                             text + line_directive(unit_, range.getEnd())};
  }
  for (const auto& [words, text] : words_) {
    if (sources.getFileID(words.getBegin()) == file)
      add(clang::CharSourceRange::getTokenRange(words), text, replacements);
  }
  add_edits(file, replacements);

  const llvm::StringRef original = sources.getBufferData(file);
  std::string text = line_directive(unit_, sources.getLocForStartOfFile(file));
  std::size_t copied = original.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  for (const auto& [start, replacement] : replacements) {
    text += original.slice(copied, start);
    text += replacement.text;
    copied = replacement.end;
  }
  return text + original.substr(copied).str();
}

/// What follows stays on its line.
void SourceWriter::add(clang::CharSourceRange range, const std::string& text, Replacements& replacements) const {
  const clang::SourceManager& sources = unit_.sources();
  range = as_characters(unit_, range);
  const auto [file, start] = sources.getDecomposedLoc(range.getBegin());
  const unsigned end = sources.getFileOffset(range.getEnd());
  replacements[start] = {end, text + std::string(sources.getBufferData(file).slice(start, end).count('\n'), '\n')};
}

void SourceWriter::add_edits(clang::FileID file, Replacements& replacements) const {
  const clang::SourceManager& sources = unit_.sources();
  for (const auto& [index, text] : edits_) {
    const clang::SourceLocation location = unit_.transcript().tokens[index].getLocation();
    const clang::CharSourceRange range = sources.getExpansionRange(location);
    const auto [place, start] = sources.getDecomposedLoc(range.getBegin());
    if (place != file || replacements.contains(start)) continue;
    add(range, location.isMacroID() ? expansion_around(index) : text, replacements);
  }
}

std::string SourceWriter::expansion_around(std::size_t token) const {
  const std::vector<clang::Token>& tokens = unit_.transcript().tokens;
  const auto use_of = [&](std::size_t index) { return unit_.sources().getExpansionLoc(tokens[index].getLocation()); };
  const clang::SourceLocation use = use_of(token);
  while (token > 0 && use_of(token - 1) == use) --token;
  std::string text = " ";
  for (; use_of(token) == use; ++token) {
    const auto edited = edits_.find(token);
    text += (edited != edits_.end() ? edited->second : unit_.spelling(tokens[token])) + ' ';
  }
  return text;
}

}  // namespace tercet::compiler
