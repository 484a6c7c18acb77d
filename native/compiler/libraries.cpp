#include "libraries.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Linker/Linker.h>

#include "embedded_files.h"
#include "ir.h"

namespace tercet::compiler {
namespace {

/// Returns what it added.
std::vector<llvm::GlobalValue*> link_needed(llvm::Module& module, const EmbeddedFile& bitcode) {
  auto library = llvm::cantFail(llvm::getLazyBitcodeModule({bitcode.contents, bitcode.name}, module.getContext()));
  library->setTargetTriple(module.getTargetTriple());
  std::vector<llvm::GlobalValue*> added;
  llvm::Linker::linkModules(module, std::move(library), llvm::Linker::LinkOnlyNeeded,
                            [&](llvm::Module& linked, const llvm::StringSet<>& names) {
                              for (const llvm::StringRef name : names.keys())
                                added.push_back(linked.getNamedValue(name));
                            });
  return added;
}

/// libclc indexes tables with such casts before it tests for NaN and infinity, which only a GPU's casts allow.
void saturate_casts(llvm::Function& function) {
  for (llvm::Instruction& cast : llvm::make_early_inc_range(llvm::instructions(function))) {
    if (!llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(cast)) continue;
    const auto saturating =
        llvm::isa<llvm::FPToSIInst>(cast) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    cast.replaceAllUsesWith(llvm::IRBuilder<>(&cast).CreateIntrinsic(cast.getType(), saturating, {cast.getOperand(0)}));
    cast.eraseFromParent();
  }
}

void move_to_global_space(llvm::Value& pointer) {
  if (!pointer.getType()->isPointerTy() || pointer.getType()->getPointerAddressSpace() != constant_space) return;
  pointer.mutateType(llvm::PointerType::get(pointer.getContext(), global_space));
  for (llvm::User* user : pointer.users()) move_to_global_space(*user);
}

}  // namespace

void link_own_builtins(llvm::Module& module, compile::Target target) {
  link_needed(module, builtin_bitcode()[is_emulator(target) ? 1 : 0]);
}

void link_libclc(llvm::Module& module, compile::Target target) {
  for (llvm::GlobalValue* global : link_needed(module, libclc_bitcode().front())) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(global)) {
      if (is_emulator(target)) saturate_casts(*function);
    } else {
      // Constant memory serves a warp one address at a time, and each lane looks up its own.
      llvm::convertUsersOfConstantsToInstructions({global});
      move_to_global_space(*global);
    }
  }
}

}  // namespace tercet::compiler
