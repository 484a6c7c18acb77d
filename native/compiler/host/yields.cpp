#include "host/yields.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "host/marks.h"
#include "host/origins.h"

namespace tercet::compiler::host {
namespace {

using Edge = std::pair<const BasicBlock*, const BasicBlock*>;

constexpr unsigned most_uncounted_turns = 1024;

llvm::SmallVector<Edge> back_edges(const Function& function) {
  llvm::SmallVector<Edge> edges;
  llvm::FindFunctionBackedges(function, edges);
  return edges;
}

bool steers(const Instruction& atomic) {
  llvm::SetVector<const Value*> affected;
  affected.insert(&atomic);
  for (std::size_t i = 0; i < affected.size(); ++i) {
    if (isa<llvm::BranchInst, llvm::SwitchInst>(affected[i])) return true;
    affected.insert(affected[i]->user_begin(), affected[i]->user_end());
  }
  return false;
}

llvm::DebugLoc line_of_loop(const Edge& edge, const llvm::Loop* loop) {
  if (loop != nullptr && loop->getStartLoc() && loop->getStartLoc().getLine() != 0) return loop->getStartLoc();
  for (const BasicBlock* block : {edge.first, edge.second}) {
    for (const Instruction& instruction : llvm::reverse(*block)) {
      if (instruction.getDebugLoc() && instruction.getDebugLoc().getLine() != 0) return instruction.getDebugLoc();
    }
  }
  return {};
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
    if (instruction->isAtomic() && steers(*instruction)) {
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
    const llvm::DebugLoc line = line_of_loop({latches.front(), loop->getHeader()}, loop);
    BasicBlock* again = llvm::SplitBlockPredecessors(loop->getHeader(), latches, "", &tree, &loops);
    Builder builder(again->getTerminator());
    builder.SetCurrentDebugLocation(line);
    add_suspension(builder, {});
  }
}

void count_turns(Function& function) {
  llvm::DominatorTree tree(function);
  llvm::LoopInfo loops(tree);
  const llvm::TargetLibraryInfoImpl no_library;
  llvm::TargetLibraryInfo library(no_library, &function);
  llvm::AssumptionCache assumptions(function);
  llvm::ScalarEvolution evolution(function, library, assumptions, tree, loops);
  for (const Edge& edge : back_edges(function)) {
    const llvm::Loop* loop = loops.isLoopHeader(edge.second) ? loops.getLoopFor(edge.second) : nullptr;
    const unsigned turns = loop != nullptr && loop->isInnermost() ? evolution.getSmallConstantTripCount(loop) : 0;
    if (turns != 0 && turns <= most_uncounted_turns) continue;
    Builder builder(const_cast<Instruction*>(edge.first->getTerminator()));
    builder.SetCurrentDebugLocation(line_of_loop(edge, loop));
    add_mark(builder, Mark::turn, {builder.getInt32(0)});
  }
}

}  // namespace tercet::compiler::host
