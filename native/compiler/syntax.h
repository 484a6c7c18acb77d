#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/Expr.h>

// Small walks over Clang's tree, which compile far faster than its visitors.

namespace tercet::compiler {

inline bool is_kernel(const clang::FunctionDecl& function) {
  const clang::FunctionDecl& latest = *function.getMostRecentDecl();
  return latest.hasAttr<clang::OpenCLKernelAttr>() || latest.hasAttr<clang::CUDAGlobalAttr>();
}

/// The declarations in a scope and in its namespaces and `extern "C"` blocks.
inline void for_each_declaration(const clang::DeclContext& scope, llvm::function_ref<void(const clang::Decl&)> visit) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      for_each_declaration(*llvm::cast<clang::DeclContext>(declaration), visit);
    } else {
      visit(*declaration);
    }
  }
}

inline void for_each_statement(const clang::Stmt* root, llvm::function_ref<void(const clang::Stmt&)> visit) {
  if (root == nullptr) return;
  visit(*root);
  for (const clang::Stmt* child : root->children()) for_each_statement(child, visit);
}

}  // namespace tercet::compiler
