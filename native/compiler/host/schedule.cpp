#include "host/schedule.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace tercet::compiler::host {
namespace {

bool add_to(Schedule::Set& set, const Schedule::Set& more) {
  const bool grows = more.test(set);
  set |= more;
  return grows;
}

/// A topological order that finishes a loop before it leaves, and otherwise one side of a branch before the other.
std::vector<BasicBlock*> order_blocks(Function& function) {
  const llvm::DominatorTree tree(function);
  const llvm::LoopInfo loops(tree);
  llvm::DenseMap<const BasicBlock*, int> unplaced_edges;
  for (BasicBlock& block : function) {
    for (const BasicBlock* next : llvm::successors(&block))
      unplaced_edges[next] += tree.dominates(next, &block) ? 0 : 1;
  }

  std::vector<BasicBlock*> order;
  std::vector<BasicBlock*> ready = {&function.front()};
  const llvm::Loop* open = nullptr;
  while (!ready.empty()) {
    const auto rank = [&](const BasicBlock* block) {
      return std::tuple(open == nullptr || open->contains(block), !isa<llvm::ReturnInst>(block->getTerminator()),
                        tree.getNode(block)->getLevel());
    };
    const auto best = std::ranges::max_element(ready, {}, rank);
    BasicBlock* block = order.emplace_back(*best);
    ready.erase(best);
    if (loops.isLoopHeader(block)) open = loops.getLoopFor(block);
    if (open != nullptr && block == open->getLoopLatch()) open = open->getParentLoop();
    for (BasicBlock* next : llvm::successors(block)) {
      if (!tree.dominates(next, block) && --unplaced_edges[next] == 0) ready.push_back(next);
    }
  }
  return order;
}

}  // namespace

Schedule::Schedule(Function& function) {
  for (BasicBlock* block : order_blocks(function)) {
    places_[block] = steps_.size();
    steps_.push_back({block});
  }
}

void Schedule::plan(llvm::function_ref<bool(const BasicBlock&)> diverges) {
  for (Step& step : steps_) step.waiting = step.waiting_at_test = Set(steps_.size());
  for (bool changed = true; changed;) {
    changed = false;
    for (Step& step : steps_) {
      if (step.waiting_at_test.any()) {
        changed |= add_to(step.waiting, step.waiting_at_test);
        changed |= flow(step.waiting_at_test);
      }
      Set everywhere = step.waiting;
      for (const BasicBlock* next : llvm::successors(step.block)) {
        everywhere.set(place_of(next));
        if (!diverges(*step.block))
          changed |= flow(Set(step.waiting).set(place_of(next)), static_cast<int>(place_of(next)));
      }
      if (diverges(*step.block)) changed |= flow(everywhere);
    }
  }
}

Schedule::Move Schedule::move(const Set& reached, int certain) {
  const int first = reached.find_first();
  return {static_cast<unsigned>(first), first != certain && reached.count() > 1};
}

bool Schedule::flow(Set reached, int certain) {
  const Move next = move(reached, certain);
  return add_to(next.tests ? steps_[next.to].waiting_at_test : steps_[next.to].waiting, reached.reset(next.to));
}

bool Schedule::gathers(const BasicBlock& block) const {
  return llvm::any_of(llvm::predecessors(&block), [&](const BasicBlock* source) {
    return steps_[place_of(source)].waiting.test(place_of(&block));
  });
}

}  // namespace tercet::compiler::host
