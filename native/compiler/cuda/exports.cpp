#include "cuda/exports.h"

#include <clang/AST/ASTContext.h>

#include "core/text.h"
#include "cuda/device_part.h"
#include "cuda/headers.h"
#include "signatures.h"
#include "syntax.h"

namespace tercet::compiler {
namespace {

using detail::cat;

bool is_device_variable(const clang::VarDecl& variable) {
  const auto is_written = [](const clang::Attr* attribute) { return attribute != nullptr && !attribute->isImplicit(); };
  return variable.isThisDeclarationADefinition() == clang::VarDecl::Definition && !variable.isConstexpr() &&
         !variable.hasAttr<clang::CUDASharedAttr>() && !variable.isTemplated() &&
         (is_written(variable.getAttr<clang::CUDADeviceAttr>()) ||
          is_written(variable.getAttr<clang::CUDAConstantAttr>()));
}

const clang::FunctionDecl& instance_named_by(const Unit& unit, const clang::VarDecl& variable) {
  const auto* address = llvm::dyn_cast<clang::UnaryOperator>(variable.getInit()->IgnoreParenImpCasts());
  const auto* kernel = llvm::dyn_cast_or_null<clang::FunctionDecl>(
      address != nullptr ? address->getSubExpr()->getReferencedDeclOfCallee() : nullptr);
  if (kernel == nullptr || !is_kernel(*kernel) || !kernel->isDefined()) {
    unit.fail_at(variable.getInit()->getExprLoc(), "this is not a __global__ function that the source defines");
  }
  return *kernel->getDefinition();
}

}  // namespace

std::string instantiations(const CompileOptions& options) {
  if (options.template_instances.empty()) return {};
  std::string text = cat("\n\n#ifdef ", front_end_macro, "\n#line 1 \"<template instances>\"\n");
  for (const auto& [index, name] : llvm::enumerate(options.template_instances)) {
    text += cat("auto* ", instance_prefix, index, " = &", name, ";\n");
  }
  return text + "#endif\n";
}

compile::Program find_exports(Unit& unit, const compile::Request& request) {
  const bool for_nvrtc = request.target == compile::Target::cuda;
  compile::Program program;
  std::vector<std::pair<const clang::FunctionDecl*, std::string>> requested;
  for_each_declaration(*unit.ast().getTranslationUnitDecl(), [&](const clang::Decl& declaration) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
    if (variable == nullptr || variable->getIdentifier() == nullptr) return;
    if (variable->getName().starts_with(instance_prefix) && variable->hasInit()) {
      requested.emplace_back(&instance_named_by(unit, *variable),
                             request.options.template_instances.at(requested.size()));
    } else if (is_device_variable(*variable)) {
      program.variables.push_back({source_name(*variable), for_nvrtc ? "" : unit.export_symbol(*variable)});
    }
  });

  for (const clang::FunctionDecl* kernel : find_kernels(unit)) {
    compile::KernelSignature signature = signature_of(unit, *kernel);
    if (for_nvrtc && (kernel->getPrimaryTemplate() != nullptr || !kernel->isExternallyVisible())) {
      signature.symbol.clear();
    }
    const std::size_t before = program.kernels.size();
    for (const auto& [instance, name] : requested) {
      if (instance == kernel) program.kernels.emplace_back(signature).name = name;
    }
    if (program.kernels.size() == before) program.kernels.push_back(std::move(signature));
  }
  return program;
}

}  // namespace tercet::compiler
