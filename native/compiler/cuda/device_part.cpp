#include "cuda/device_part.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringMap.h>

#include "core/text.h"
#include "cuda/headers.h"
#include "cuda/unsupported.h"
#include "syntax.h"

namespace tercet::compiler {
namespace {

using detail::cat;

/// The word by which other code leads to a declaration; empty if it needs none, as for an operator.
llvm::StringRef key_of(const clang::NamedDecl& declaration) {
  if (const auto* owner = llvm::dyn_cast<clang::RecordDecl>(declaration.getDeclContext())) return key_of(*owner);
  return declaration.getIdentifier() != nullptr ? declaration.getName() : "";
}

/// Device code can read a host variable only if it is a constant.
bool is_host_variable(const clang::NamedDecl* declaration) {
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
  return variable != nullptr && !variable->getType().isConstant(variable->getASTContext());
}

/// If it were left out, another overload or specialisation could silently take its place.
bool has_rivals(const clang::NamedDecl* declaration) {
  return declaration->getAsFunction() != nullptr ||
         llvm::isa<clang::ClassTemplateSpecializationDecl, clang::VarTemplateSpecializationDecl>(declaration);
}

/// One that could be constexpr, as it must be for NVRTC to compute another from it.
bool is_floating_constant(const clang::NamedDecl* declaration) {
  const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
  if (variable == nullptr || variable->isConstexpr() || variable->hasExternalStorage()) return false;
  const clang::Expr* value = variable->getInit();
  return variable->getType().isConstQualified() && variable->getType()->isRealFloatingType() && value != nullptr &&
         !value->isValueDependent() && value->isEvaluatable(variable->getASTContext());
}

std::string directive_for(const Inclusion& inclusion, DevicePart::Extent extent) {
  std::string original = cat("#include ", inclusion.spelling);
  if (const auto name = portable_name(inclusion.path)) return cat("#include <", *name, '>');
  if (!inclusion.path.empty() || extent == DevicePart::Extent::whole) return original;
  std::string stand_in = cat("#include <", host_header, '>');
  if (extent != DevicePart::Extent::with_headers) return stand_in;
  return cat("#if __has_include(", inclusion.spelling, ")\n", original, "\n#endif\n", stand_in);
}

}  // namespace

DevicePart::DevicePart(const Unit& unit)
    : unit_(unit), tokens_(unit.transcript().tokens), faulty_(tokens_.size()), in_host_member_(tokens_.size()) {
  for (const SourceError& error : unit.errors()) {
    if (!error.is_directive) faulty_.set(token_at(error.location));
  }
  for (Declaration& declaration : outline(tokens_)) {
    if (unit.path_of(tokens_[declaration.begin].getLocation()).starts_with(built_in_folder)) continue;
    has_host_code_ |= declaration.is_host_function();
    drop_host_members(declaration);
    parts_.push_back({std::move(declaration)});
  }
  has_host_code_ |= llvm::any_of(unit.transcript().inclusions, [](const Inclusion& inclusion) {
    return inclusion.path.empty() && inclusion.spelling.starts_with('<');
  });
  find_declared();
  find_needed();
}

/// The token at a place, or the last one before it.
std::size_t DevicePart::token_at(clang::SourceLocation location) const {
  if (location.isInvalid()) return tokens_.size() - 1;
  clang::SourceManager& sources = unit_.sources();
  const auto use_of = [&](const clang::Token& token) { return sources.getExpansionLoc(token.getLocation()); };
  const auto same_use = std::ranges::equal_range(tokens_, sources.getExpansionLoc(location),
                                                 clang::BeforeThanCompare<clang::SourceLocation>(sources), use_of);
  const auto exact = std::ranges::find(same_use, location, &clang::Token::getLocation);
  return std::max<std::ptrdiff_t>((exact != same_use.end() ? exact : same_use.end() - 1) - tokens_.begin(), 0);
}

bool DevicePart::has_error(std::size_t begin, std::size_t end) const { return faulty_.find_first_in(begin, end) >= 0; }

bool DevicePart::has_error(const Part& part) const { return has_error(part.declaration.begin, part.declaration.end); }

/// A host method keeps its declaration if it can, since a class's layout may depend on it.
void DevicePart::drop_host_members(const Declaration& owner) {
  for (const Declaration& member : owner.members) {
    drop_host_members(member);
    if (!member.is_host_function()) continue;
    has_host_code_ = true;
    for (std::size_t token = member.begin; token < member.body; ++token) {
      // NVRTC refuses the six tokens of __attribute__((host)) on their own.
      if (attribute_at(tokens_, token) == "host") in_host_member_.set(token, std::min(token + 6, member.body));
    }
    if (has_error(member.begin, member.body)) {
      in_host_member_.set(member.begin, member.end);
    } else if (member.end - member.body > 2) {
      in_host_member_.set(member.body, member.end);
      member_bodies_.push_back(member.body);
    }
  }
  if (!owner.members.empty()) faulty_.reset(in_host_member_);
}

void DevicePart::find_declared() {
  const auto add = [&](const clang::NamedDecl& named) {
    if (named.isImplicit() || unit_.path_of(named.getLocation()).starts_with(built_in_folder)) return;
    const std::size_t token = token_at(named.getLocation());
    const auto part = std::ranges::upper_bound(parts_, token, {}, [](const Part& p) { return p.declaration.end; });
    if (part == parts_.end() || token < part->declaration.begin) return;
    part->declared.push_back(&named);
    if (llvm::isa<clang::VarDecl>(named)) part->declaration.is_function = false;
  };
  for_each_declaration(*unit_.ast().getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
    if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(&declaration)) add(*named);
    if (const auto* list = llvm::dyn_cast<clang::EnumDecl>(&declaration)) {
      for (const clang::EnumConstantDecl* constant : list->enumerators()) add(*constant);
    }
  });
}

bool DevicePart::is_root(const Part& part) const {
  const Declaration& declaration = part.declaration;
  if (!has_host_code_ || declaration.is_kernel || declaration.is_cut_short) return true;
  const clang::Token& first = tokens_[declaration.begin];
  if (first.is(clang::tok::kw_static_assert)) {
    return llvm::any_of(unit_.errors(), [&](const SourceError& error) {
      const std::size_t token = token_at(error.location);
      return token >= declaration.begin && token < declaration.end &&
             llvm::StringRef(error.failure.message).contains("static assertion failed");
    });
  }
  if (first.is(clang::tok::kw_template) && tokens_[declaration.begin + 1].isNot(clang::tok::less)) {
    // An explicit instantiation need not repeat __global__.
    return llvm::any_of(parts_, [&](const Part& pattern) {
      return pattern.declaration.is_kernel && llvm::any_of(pattern.declared, [&](const clang::NamedDecl* kernel) {
               return llvm::any_of(tokens_.subspan(declaration.begin, declaration.end - declaration.begin),
                                   [&](const clang::Token& token) { return identifier(token) == key_of(*kernel); });
             });
    });
  }
  if (declaration.is_host_function()) return false;
  if (declaration.for_device && part.declared.empty()) return true;
  return llvm::any_of(part.declared, [&](const clang::NamedDecl* named) {
    const bool is_variable = llvm::isa<clang::VarDecl>(named);
    return (is_variable && (declaration.for_device || key_of(*named).starts_with(instance_prefix))) ||
           (key_of(*named).empty() && !llvm::isa<clang::TagDecl>(named));
  });
}

void DevicePart::find_needed() {
  llvm::StringMap<std::vector<Part*>> by_key;
  std::vector<Part*> pending;
  for (Part& part : parts_) {
    if (is_root(part)) pending.push_back(&part);
    if (part.declaration.is_host_function()) continue;
    for (const clang::NamedDecl* named : part.declared) {
      if (!is_host_variable(named) && !key_of(*named).empty()) by_key[key_of(*named)].push_back(&part);
    }
  }
  while (!pending.empty()) {
    Part& part = *pending.back();
    pending.pop_back();
    if (std::exchange(part.is_needed, true)) continue;
    for (std::size_t token = part.declaration.begin; token < part.declaration.end; ++token) {
      const auto named = in_host_member_[token] ? by_key.end() : by_key.find(identifier(tokens_[token]));
      if (named == by_key.end()) continue;
      llvm::append_range(pending, named->second);
      by_key.erase(named);
    }
  }
}

llvm::BitVector DevicePart::dropped_tokens(Extent extent) const {
  if (extent == Extent::whole || !has_host_code_) return llvm::BitVector(tokens_.size());
  llvm::BitVector dropped = in_host_member_;
  for (const Part& part : parts_) {
    const Declaration& declaration = part.declaration;
    // Names are matched loosely, so a faulty type or constant may be the host's alone. If not, its absence will show.
    const bool is_doubtful = has_error(part) && !declaration.for_device && !declaration.is_cut_short &&
                             !part.declared.empty() && llvm::none_of(part.declared, has_rivals) &&
                             !key_of(*part.declared.front()).starts_with(instance_prefix);
    if (!part.is_needed || (is_doubtful && extent == Extent::understood)) {
      dropped.set(declaration.begin, declaration.end);
    }
  }
  return dropped;
}

std::vector<SourceError> DevicePart::errors() const {
  const llvm::BitVector dropped = dropped_tokens(Extent::needed);
  std::vector<SourceError> errors;
  llvm::copy_if(unit_.errors(), std::back_inserter(errors), [&](const SourceError& error) {
    return error.is_directive ? !is_hosts_stop(error) : !dropped[token_at(error.location)];
  });
  for (const Part& part : parts_) {
    // Clang says nothing of a use of a faulty declaration, such as a texture's.
    if (!part.is_needed || (!has_error(part) && !errors.empty())) continue;
    for (std::size_t token = part.declaration.begin; token < part.declaration.end; ++token) {
      const std::string reason = dropped[token] ? "" : explain_unsupported(tokens_[token]);
      if (reason.empty()) continue;
      errors.insert(errors.begin(), unit_.error_at(tokens_[token].getLocation(), reason));
      return errors;
    }
  }
  return errors;
}

void DevicePart::check_brackets() const {
  if (parts_.empty() || !parts_.back().declaration.is_cut_short || !errors().empty()) return;
  unit_.fail_at(tokens_[parts_.back().declaration.begin].getLocation(),
                "a bracket in this declaration is never closed");
}

/// Whether it is an #error inside host code, or in a header that has nothing else.
bool DevicePart::is_hosts_stop(const SourceError& error) const {
  const clang::SourceManager& sources = unit_.sources();
  if (!has_host_code_ || !error.is_directive) return false;
  const std::size_t before = token_at(error.location);
  bool has_host_part = false;
  bool has_device_part = false;
  for (const Part& part : parts_) {
    if (before >= part.declaration.begin && before + 1 < part.declaration.end) return !part.is_needed;
    const clang::SourceLocation start = sources.getExpansionLoc(tokens_[part.declaration.begin].getLocation());
    if (!sources.isWrittenInSameFile(start, error.location) || part.declared.empty()) continue;
    (part.is_needed && !key_of(*part.declared.front()).empty() ? has_device_part : has_host_part) = true;
  }
  return has_host_part && !has_device_part && !sources.isWrittenInMainFile(error.location);
}

/// Rewords what nvcc accepts and NVRTC does not.
void DevicePart::suit_nvrtc(SourceWriter& writer, const llvm::BitVector& dropped) const {
  for (std::size_t token = 0; token < tokens_.size(); ++token) {
    if (tokens_[token].is(clang::tok::kw_register)) writer.erase(token);
  }
  for (const Part& part : parts_) {
    const Declaration& declaration = part.declaration;
    const auto words = tokens_.subspan(declaration.begin, declaration.end - declaration.begin);
    if (!dropped[declaration.begin]) {
      if (declaration.for_device || part.declared.empty() || !llvm::all_of(part.declared, is_floating_constant))
        continue;
      writer.edit(words[0].getLocation()).insert(0, "constexpr ");
    } else if (words.size() == 4 && words[0].is(clang::tok::kw_using) && words[1].is(clang::tok::kw_namespace)) {
      // Clang did not know it, but it may be from one of NVIDIA's headers.
      const std::string_view name = identifier(words[2]);
      writer.edit(words[0].getLocation()) = cat("namespace ", name, " {} using namespace ", name, ';');
    }
  }
}

std::string DevicePart::write(Extent extent, Reader reader) const {
  SourceWriter writer(unit_);
  if (has_host_code_ && extent != Extent::whole) {
    // A branch that Clang skipped still has its host code, and NVRTC has macros of its own.
    for (const Condition& condition : unit_.transcript().conditions)
      writer.replace(condition.keyword, condition.settled);
  }
  const llvm::BitVector dropped = dropped_tokens(extent);
  for (const unsigned token : dropped.set_bits()) writer.erase(token);
  if (reader == Reader::nvrtc) suit_nvrtc(writer, dropped);
  for (const std::size_t body : member_bodies_) {
    if (dropped[body] && !dropped[body - 1]) writer.edit(tokens_[body].getLocation()) = ";";
  }
  for (const SourceError& error : unit_.errors()) {
    if (extent != Extent::whole && is_hosts_stop(error)) writer.replace(error.location, "warning");
  }
  for (const Inclusion& inclusion : unit_.transcript().inclusions) {
    if (inclusion.path.empty() || inclusion.path.starts_with(built_in_folder)) {
      writer.replace(inclusion, directive_for(inclusion, extent));
    }
  }
  return writer.write();
}

}  // namespace tercet::compiler
