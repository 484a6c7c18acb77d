#include "opencl/block_use.h"

#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Regex.h>

#include "syntax.h"

namespace tercet::compiler {
namespace {

const llvm::Regex& cooperating_functions() {
  static const llvm::Regex names("barrier|work_group_|wait_group_events|__syncthreads|__nvvm_bar");
  return names;
}

/// Those whose results would show the extra work-items, or the absence of those that returned early.
const llvm::Regex& revealing_functions() {
  static const llvm::Regex names("get_num_groups|get_local_size|sub_group|__nvvm_(shfl|vote|match|redux|read|active)");
  return names;
}

/// The driver may take a branch that we skipped, since it defines macros of its own.
bool skipped_text_could_see_padding(const Unit& unit) {
  const clang::SourceManager& sources = unit.sources();
  return llvm::any_of(unit.transcript().skipped, [&](clang::SourceRange range) {
    if (sources.isInSystemHeader(range.getBegin())) return false;
    const char* start = sources.getCharacterData(range.getBegin());
    const llvm::StringRef text(start, sources.getCharacterData(range.getEnd()) - start);
    return !text.split('\n').first.contains("__TERCET_") &&
           (text.contains("get_global_size") || cooperating_functions().match(text) ||
            revealing_functions().match(text));
  });
}

bool declares_local_memory(const clang::Stmt& statement) {
  const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
  return declarations != nullptr && llvm::any_of(declarations->decls(), [](const clang::Decl* declaration) {
           const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
           return variable != nullptr && variable->getType().getAddressSpace() == clang::LangAS::opencl_local;
         });
}

}  // namespace

void find_block_use(const Unit& unit, const clang::FunctionDecl& kernel, compile::Target target,
                    compile::KernelSignature& signature) {
  const bool for_driver = target == compile::Target::opencl;
  bool cooperates = llvm::any_of(signature.parameters, [](const compile::Parameter& parameter) {
    return parameter.kind == compile::Parameter::Kind::local;
  });
  bool sees_padding = for_driver && skipped_text_could_see_padding(unit);

  llvm::SetVector<const clang::FunctionDecl*> functions;
  functions.insert(&kernel);
  for (std::size_t i = 0; i < functions.size(); ++i) {
    // In a driver's source, only kernels have the true counts.
    const bool lacks_counts = for_driver && !is_kernel(*functions[i]);
    for_each_statement(functions[i]->getBody(), [&](const clang::Stmt& statement) {
      cooperates |= declares_local_memory(statement);
      sees_padding |= llvm::isa<clang::AsmStmt>(statement);
      const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
      const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
      if (callee == nullptr) return;
      sees_padding |= lacks_counts && (is_kernel(*callee) || callee->getName() == "get_global_size");
      if (callee->isDefined()) {
        functions.insert(callee->getDefinition());
      } else {
        cooperates |= cooperating_functions().match(callee->getName());
        sees_padding |= revealing_functions().match(callee->getName());
      }
    });
  }
  signature.needs_block_size = cooperates;
  signature.can_pad = !cooperates && !sees_padding;
}

}  // namespace tercet::compiler
