#pragma once

#include <llvm/ADT/BitVector.h>

#include <string>
#include <vector>

#include "cuda/outline.h"
#include "source_writer.h"

namespace clang {
class NamedDecl;
}

namespace tercet::compiler {

/// The variables through which a source is made to instantiate kernels have names that start with this.
constexpr std::string_view instance_prefix = "__tercet_instance_";

/// What is left of a CUDA C++ source without its host code: the kernels, the device variables and all that they name.
class DevicePart {
 public:
  /// How much of what Clang could not read is passed on.
  enum class Extent : std::uint8_t {
    understood,
    needed,        ///< Also what kernels may need.
    with_headers,  ///< Also the missing headers, if the other compiler has them.
    whole,
  };

  enum class Reader : std::uint8_t { clang, nvrtc };

  explicit DevicePart(const Unit& unit);

  /// A source without host code is held to every error.
  bool has_host_code() const { return has_host_code_; }

  /// The unit's errors that concern the device, with a named error first if they come from an unsupported feature.
  std::vector<SourceError> errors() const;

  /// Throws CompileError for a bracket that stays open, which in host code Clang would pass over, kernels and all.
  void check_brackets() const;

  /// One file, with the defines and the user's includes inlined.
  std::string write(Extent extent, Reader reader) const;

 private:
  struct Part {
    Declaration declaration;
    std::vector<const clang::NamedDecl*> declared;
    bool is_needed = false;
  };

  std::size_t token_at(clang::SourceLocation location) const;
  bool has_error(std::size_t begin, std::size_t end) const;
  bool has_error(const Part& part) const;
  void drop_host_members(const Declaration& owner);
  void find_declared();
  bool is_root(const Part& part) const;
  void find_needed();
  bool is_hosts_stop(const SourceError& error) const;
  void suit_nvrtc(SourceWriter& writer, const llvm::BitVector& dropped) const;
  llvm::BitVector dropped_tokens(Extent extent) const;

  const Unit& unit_;
  std::span<const clang::Token> tokens_;
  std::vector<Part> parts_;
  llvm::BitVector faulty_;
  llvm::BitVector in_host_member_;
  std::vector<std::size_t> member_bodies_;  ///< Each gives way to a semicolon.
  bool has_host_code_ = false;
};

}  // namespace tercet::compiler
