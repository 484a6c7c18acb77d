#include "cuda/outline.h"

#include <clang/Basic/IdentifierTable.h>

#include <algorithm>

namespace tercet::compiler {
namespace {

namespace tok = clang::tok;

class Outliner {
 public:
  explicit Outliner(std::span<const clang::Token> tokens) : tokens_(tokens) {}

  std::vector<Declaration> read_file() {
    std::vector<Declaration> declarations;
    while (!is(tok::eof)) {
      if (!skip_scope_bracket()) declarations.push_back(read_declaration());
    }
    return declarations;
  }

 private:
  /// What the tokens so far say about a declaration.
  struct Seen {
    bool class_key = false;
    bool alias = false;
    bool initializer = false;
    bool colon = false;
  };

  tok::TokenKind kind(std::size_t index) const { return index < tokens_.size() ? tokens_[index].getKind() : tok::eof; }
  bool is(tok::TokenKind wanted, std::size_t ahead = 0) const { return kind(at_ + ahead) == wanted; }

  void skip_brackets() {
    int depth = 0;
    do {
      if (is(tok::l_paren) || is(tok::l_square) || is(tok::l_brace)) ++depth;
      if (is(tok::r_paren) || is(tok::r_square) || is(tok::r_brace)) --depth;
      if (!is(tok::eof)) ++at_;
    } while (depth > 0 && !is(tok::eof));
    is_unclosed_ = depth > 0;
  }

  void skip_template_head() {
    int depth = 0;
    do {
      if (is(tok::less)) ++depth;
      if (is(tok::greater)) --depth;
      if (is(tok::greatergreater)) depth -= 2;
      skip_brackets();
    } while (depth > 0 && !is(tok::eof) && !is(tok::semi));
  }

  /// The opening or the end of a namespace or of `extern "C" {`, or a pragma.
  bool skip_scope_bracket() {
    std::size_t ahead = is(tok::kw_inline) ? 1 : 0;
    if (is(tok::kw_namespace, ahead)) {
      do ++ahead;
      while (is(tok::identifier, ahead) || is(tok::coloncolon, ahead));
    } else if (is(tok::kw_extern) && is(tok::string_literal, 1)) {
      ahead = 2;
    }
    if (ahead > 0 ? !is(tok::l_brace, ahead) : !is(tok::r_brace) && !tokens_[at_].isAnnotation()) return false;
    at_ += ahead + 1;
    return true;
  }

  void read_members(Declaration& owner) {
    for (++at_; !is(tok::r_brace) && !is(tok::eof);) {
      if (is(tok::colon, 1) && (is(tok::kw_public) || is(tok::kw_protected) || is(tok::kw_private))) {
        at_ += 2;
      } else {
        owner.for_device |= owner.members.emplace_back(read_declaration()).for_device;
      }
    }
    is_unclosed_ = is(tok::eof);
    if (!is_unclosed_) ++at_;
  }

  /// Returns whether the braces end the declaration.
  bool read_braces(Declaration& declaration, const Seen& seen) {
    if (!declaration.is_function && seen.class_key && !seen.initializer) {
      read_members(declaration);
      return false;
    }
    const bool initializes_member = seen.colon && (kind(at_ - 1) == tok::identifier || kind(at_ - 1) == tok::greater);
    const bool is_body = declaration.is_function && !seen.initializer && !initializes_member;
    if (is_body && declaration.body == 0) declaration.body = at_;
    skip_brackets();
    return is_body;
  }

  void read_part(Declaration& declaration, Seen& seen) {
    const llvm::StringRef attribute = attribute_at(tokens_, at_);
    declaration.is_kernel |= attribute == "global";
    declaration.for_device |= llvm::is_contained({"global", "device", "constant", "shared"}, attribute);
    declaration.is_constexpr |= is(tok::kw_constexpr);
    seen.class_key |= is(tok::kw_struct) || is(tok::kw_class) || is(tok::kw_union);
    seen.alias |= is(tok::kw_typedef) || is(tok::kw_using) || is(tok::kw_static_assert);
    seen.initializer |= is(tok::equal);
    seen.colon |= is(tok::colon);
    if (is(tok::colon) && declaration.is_function && declaration.body == 0) declaration.body = at_;

    if (is(tok::kw_template) && is(tok::less, 1)) {
      ++at_;
      skip_template_head();
      return;
    }
    if (is(tok::kw_operator)) {
      declaration.is_function |= !seen.alias;
      ++at_;
    } else if (is(tok::kw___attribute) || is(tok::kw_alignas) || is(tok::kw_decltype)) {
      ++at_;
    } else if (is(tok::l_paren) && !is(tok::star, 1) && !is(tok::amp, 1)) {
      declaration.is_function |= !seen.alias && !seen.initializer && !seen.colon;
    }
    skip_brackets();
  }

  Declaration read_declaration() {
    Declaration declaration = {at_};
    Seen seen;
    for (bool ended = false; !ended && !is(tok::eof) && !is(tok::r_brace);) {
      if (is(tok::l_brace)) {
        ended = read_braces(declaration, seen);
      } else {
        ended = is(tok::semi);
        read_part(declaration, seen);
      }
    }
    declaration.end = at_;
    if (declaration.body == 0) declaration.body = at_;
    declaration.is_cut_short = is_unclosed_;
    return declaration;
  }

  std::span<const clang::Token> tokens_;
  std::size_t at_ = 0;
  bool is_unclosed_ = false;
};

}  // namespace

std::vector<Declaration> outline(std::span<const clang::Token> tokens) { return Outliner(tokens).read_file(); }

llvm::StringRef attribute_at(std::span<const clang::Token> tokens, std::size_t index) {
  return index + 3 < tokens.size() && tokens[index].is(tok::kw___attribute) ? identifier(tokens[index + 3]) : "";
}

llvm::StringRef identifier(const clang::Token& token) {
  return token.is(tok::identifier) ? token.getIdentifierInfo()->getName() : "";
}

}  // namespace tercet::compiler
