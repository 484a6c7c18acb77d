#include "host/yields.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "host/lines.h"
#include "host/marks.h"
#include "host/origins.h"

namespace tercet::compiler::host {
namespace {

bool steers(const Instruction& atomic) {
  llvm::SetVector<const Value*> affected;
  affected.insert(&atomic);
  for (std::size_t i = 0; i < affected.size(); ++i) {
    if (isa<llvm::BranchInst, llvm::SwitchInst>(affected[i])) return true;
    affected.insert(affected[i]->user_begin(), affected[i]->user_end());
  }
  return false;
}

/// A fence makes the next turn read memory again, so a loop that has one may wait on a plain variable.
bool may_wait(const Instruction& instruction) {
  return isa<llvm::FenceInst>(instruction) || (instruction.isAtomic() && steers(instruction));
}

}  // namespace

void drop_needless_volatile(Function& function) {
  for (Instruction& instruction : llvm::instructions(function)) {
    if (!instruction.isVolatile()) continue;
    const Value* pointer = llvm::getLoadStorePointerOperand(&instruction);
    const bool matters = pointer != nullptr && !instruction.isAtomic() && !is_unshared(pointer);
    if (auto* load = dyn_cast<llvm::LoadInst>(&instruction)) load->setVolatile(matters);
    if (auto* store = dyn_cast<llvm::StoreInst>(&instruction)) store->setVolatile(matters);
    if (auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction)) update->setVolatile(false);
    if (auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) swap->setVolatile(false);
  }
}

void add_yields(Function& item) {
  llvm::DominatorTree tree(item);
  llvm::LoopInfo loops(tree);
  llvm::SetVector<llvm::Loop*> spinning;
  for (Instruction* instruction : all_in(item)) {
    if (may_wait(*instruction)) {
      for (llvm::Loop* loop = loops.getLoopFor(instruction->getParent()); loop != nullptr;
           loop = loop->getParentLoop()) {
        spinning.insert(loop);
      }
    }
    if (!instruction->isVolatile()) continue;
    Builder builder(instruction);
    add_suspension(builder, {});
  }
  for (const llvm::Loop* loop : spinning) {
    llvm::SmallVector<BasicBlock*> latches;
    loop->getLoopLatches(latches);
    const llvm::DebugLoc line = line_of_loop(*latches.front(), *loop->getHeader(), loop);
    BasicBlock* again = llvm::SplitBlockPredecessors(loop->getHeader(), latches, "", &tree, &loops);
    Builder builder(again->getTerminator());
    builder.SetCurrentDebugLocation(line);
    add_suspension(builder, {});
  }
}

}  // namespace tercet::compiler::host
