#include "host/frames.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>

namespace tercet::compiler::host {
namespace {

/// Up to this many instructions are quicker to run again than their result is to store and load.
constexpr int recompute_budget = 6;

class Frame {
 public:
  Frame(Function& sweep, const BasicBlock& dispatch, Value* base) : sweep_(sweep), dispatch_(dispatch), base_(base) {}

  bool is_at_hand(const Value* value) const {
    const auto* instruction = dyn_cast<Instruction>(value);
    return instruction == nullptr || instruction->getParent() == &dispatch_ || instruction->getParent()->isEntryBlock();
  }

  bool is_cheap(const Value* value, int& budget) const {
    if (is_at_hand(value)) return true;
    const auto* instruction = cast<Instruction>(value);
    // A frozen value need not come out the same twice.
    if (--budget < 0 || isa<llvm::PHINode, llvm::FreezeInst, CallInst>(instruction) || instruction->isIntDivRem() ||
        instruction->mayReadOrWriteMemory() || instruction->getType()->isFPOrFPVectorTy()) {
      return false;
    }
    return llvm::all_of(instruction->operand_values(), [&](const Value* operand) { return is_cheap(operand, budget); });
  }

  Value* recompute(Builder& builder, Value* value) const {
    if (is_at_hand(value)) return value;
    Instruction* copy = cast<Instruction>(value)->clone();
    for (llvm::Use& operand : copy->operands()) operand.set(recompute(builder, operand));
    return builder.Insert(copy);
  }

  Value* load(Builder& builder, Instruction& value) {
    const auto [slot, is_new] = slots_.try_emplace(&value);
    if (is_new) {
      const llvm::DataLayout& layout = sweep_.getDataLayout();
      const llvm::Align alignment = std::min(layout.getPrefTypeAlign(value.getType()), llvm::Align(64));
      widest_ = std::max(widest_, alignment);
      slot->second = static_cast<std::int64_t>(llvm::alignTo(end_, alignment));
      end_ = slot->second + layout.getTypeAllocSize(value.getType());
      Builder after(&**value.getInsertionPointAfterDef());
      after.CreateAlignedStore(&value, offset_by(after, base_, slot->second), llvm::Align(1));
    }
    return builder.CreateAlignedLoad(value.getType(), offset_by(builder, base_, slot->second), llvm::Align(1));
  }

  std::int64_t bytes() const { return static_cast<std::int64_t>(llvm::alignTo(end_, widest_)); }

 private:
  Function& sweep_;
  const BasicBlock& dispatch_;
  Value* base_;
  llvm::DenseMap<const Instruction*, std::int64_t> slots_;
  std::uint64_t end_ = 0;
  llvm::Align widest_;
};

}  // namespace

std::int64_t keep_across_suspensions(Function& sweep, const BasicBlock& dispatch, Value* frame_base) {
  struct Broken {
    llvm::Use* use;
    bool is_cheap;
  };

  const llvm::DominatorTree tree(sweep);
  Frame frame(sweep, dispatch, frame_base);
  std::vector<Broken> broken;
  for (Instruction& value : llvm::instructions(sweep)) {
    for (llvm::Use& use : value.uses()) {
      int budget = recompute_budget;
      if (!tree.dominates(&value, use)) broken.push_back({&use, frame.is_cheap(&value, budget)});
    }
  }

  // No use changes until all are served, so that recomputing meets the original operands. A phi that names a block
  // twice must get one value for both.
  llvm::DenseMap<std::pair<Value*, Instruction*>, Value*> mended;
  std::vector<Value*> replacements;
  for (const auto& [use, is_cheap] : broken) {
    auto* place = cast<Instruction>(use->getUser());
    if (auto* phi = dyn_cast<llvm::PHINode>(place)) place = phi->getIncomingBlock(*use)->getTerminator();
    Value*& replacement = mended[{use->get(), place}];
    Builder builder(place);
    if (replacement == nullptr) {
      replacement = is_cheap ? frame.recompute(builder, *use) : frame.load(builder, *cast<Instruction>(*use));
    }
    replacements.push_back(replacement);
  }
  for (std::size_t i = 0; i < broken.size(); ++i) broken[i].use->set(replacements[i]);
  return frame.bytes();
}

}  // namespace tercet::compiler::host
