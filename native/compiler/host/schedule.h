#pragma once

#include <llvm/ADT/BitVector.h>

#include "host/common.h"

namespace tercet::compiler::host {

/// How a vector of threads goes through a function when they take different branches.
///
/// The blocks stand in one order, with each loop in a piece and its latch last. The vector always runs the earliest
/// block that any of its threads has reached, while the others wait at later ones. Knowing where they *may* wait turns
/// that rule into plain branches, and leaves alone the branches on which all threads agree.
class Schedule {
 public:
  using Set = llvm::BitVector;  ///< Of places in the order.

  struct Step {
    BasicBlock* block = nullptr;
    Set waiting;  ///< Where other threads may wait while this block runs.
    /// Where they may wait when the vector comes to see if any is here. Empty if it never has to look.
    Set waiting_at_test;
  };

  /// The way to the next block.
  struct Move {
    unsigned to = 0;
    bool tests = false;
  };

  /// The function is reducible, has one exit, and each loop has one latch, which leads only to its header.
  explicit Schedule(Function& function);

  void plan(llvm::function_ref<bool(const BasicBlock&)> diverges);

  const std::vector<Step>& steps() const { return steps_; }
  unsigned place_of(const BasicBlock* block) const { return places_.lookup(block); }

  /// Threads may be at any of `reached`, and some surely are at `certain`.
  static Move move(const Set& reached, int certain = -1);

  /// Whether threads may come to this block by different edges, or at different turns of a loop, before it runs.
  bool gathers(const BasicBlock& block) const;

 private:
  bool flow(Set reached, int certain = -1);

  std::vector<Step> steps_;
  llvm::DenseMap<const BasicBlock*, unsigned> places_;
};

}  // namespace tercet::compiler::host
