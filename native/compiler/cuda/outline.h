#pragma once

#include <clang/Lex/Token.h>

#include <span>
#include <vector>

namespace tercet::compiler {

/// One declaration, as a range of tokens.
struct Declaration {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t body = 0;  ///< Where a function's initialisers or body start; `end` if it has none.

  bool is_function = false;
  bool is_constexpr = false;
  bool is_kernel = false;
  bool for_device = false;  ///< It, or one of its members, is marked `__global__`, `__device__` or the like.
  bool is_cut_short = false;
  std::vector<Declaration> members;

  bool is_host_function() const { return is_function && !for_device && !is_constexpr; }
};

/// The declarations in a source and its namespaces. Brackets alone decide, since host code that lacks its headers
/// leaves holes in Clang's tree.
std::vector<Declaration> outline(std::span<const clang::Token> tokens);

/// The word in `__attribute__((word`, if that starts at the token.
llvm::StringRef attribute_at(std::span<const clang::Token> tokens, std::size_t index);

/// Empty for any other token.
llvm::StringRef identifier(const clang::Token& token);

}  // namespace tercet::compiler
