#include "host/sweep.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "host/frames.h"
#include "host/marks.h"
#include "host/processor.h"
#include "host/runtime_calls.h"

namespace tercet::compiler::host {
namespace {

class SweepBuilder {
 public:
  SweepBuilder(Kernel& kernel, Tables& tables)
      : kernel_(kernel), tables_(tables), item_(*kernel.function), builder_(item_.getContext()) {
    Type* pointer = builder_.getPtrTy();
    sweep_ = Function::Create(llvm::FunctionType::get(builder_.getVoidTy(), {pointer, pointer, pointer}, false),
                              llvm::GlobalValue::InternalLinkage, "", item_.getParent());
    reset_attributes(*sweep_);
    context_ = sweep_->getArg(0);
  }

  void build() {
    const std::vector<CallInst*> suspensions = marks_in(item_, Mark::suspend);
    kernel_.suspends = !suspensions.empty();
    if (kernel_.suspends) close_loops();
    const std::vector<llvm::ReturnInst*> exits = all_in<llvm::ReturnInst>(item_);
    make_loop();

    load_values(*sweep_, context_, sweep_->front().getTerminator(), group_, resume_);
    builder_.SetInsertPoint(resume_);
    Value* own =
        builder_.CreateMul(index_, builder_.getInt64(kernel_.suspends ? kernel_.lanes * kernel_.private_bytes : 0));
    Value* arrays = builder_.CreatePtrAdd(load_context(offsetof(Context, privates)), own);
    for (CallInst* mark : marks_in(*sweep_, Mark::arrays)) replace(*mark, arrays);

    for (CallInst* suspension : suspensions) suspend_at(*suspension);
    for (llvm::ReturnInst* exit : exits) {
      builder_.SetInsertPoint(exit);
      if (kernel_.suspends)
        store_field(builder_.getInt8(static_cast<std::uint8_t>(Wait::finished)), offsetof(Group, wait));
      replace(*exit, builder_.CreateBr(next_));
    }
    if (kernel_.suspends) make_frames();

    call_emulator(*sweep_, tables_, borrow_counter());
    item_.eraseFromParent();
    kernel_.function = sweep_;
  }

 private:
  BasicBlock* add_block() { return BasicBlock::Create(sweep_->getContext(), "", sweep_); }

  Value* load_context(std::size_t offset) {
    Builder entry(sweep_->front().getTerminator());
    return entry.CreateLoad(entry.getPtrTy(), offset_by(entry, context_, offset));
  }

  Value* load_field(Type* type, std::size_t offset) {
    return builder_.CreateLoad(type, offset_by(builder_, group_, offset));
  }
  void store_field(Value* value, std::size_t offset) {
    builder_.CreateStore(value, offset_by(builder_, group_, offset));
  }

  /// A copy of the context's counter, which can stay in a register until the sweep ends.
  Value* borrow_counter() {
    Type* type = builder_.getInt64Ty();
    builder_.SetInsertPoint(&sweep_->front().front());
    Value* copy = builder_.CreateAlloca(type);
    Value* counter = offset_by(builder_, context_, offsetof(Context, work_left));
    builder_.CreateStore(builder_.CreateLoad(type, counter), copy);
    builder_.SetInsertPoint(return_);
    builder_.CreateStore(builder_.CreateLoad(type, copy), counter);
    return copy;
  }

  /// A loop's result then goes into the frame once, not at each turn.
  void close_loops() {
    const llvm::DominatorTree tree(item_);
    const llvm::LoopInfo loops(tree);
    for (llvm::Loop* loop : loops) llvm::formLCSSARecursively(*loop, tree, &loops, nullptr);
  }

  void make_loop() {
    BasicBlock* entry = add_block();
    BasicBlock* head = add_block();
    BasicBlock* dispatch = add_block();
    BasicBlock* body = &item_.front();
    sweep_->splice(sweep_->end(), &item_);
    next_ = add_block();
    BasicBlock* done = add_block();

    builder_.SetInsertPoint(entry);
    builder_.CreateBr(head);
    builder_.SetInsertPoint(head);
    index_ = builder_.CreatePHI(builder_.getInt64Ty(), 2);
    group_ = builder_.CreatePHI(builder_.getPtrTy(), 2);
    Value* waits = kernel_.suspends ? load_field(builder_.getInt8Ty(), offsetof(Group, wait)) : builder_.getInt8(0);
    builder_.CreateCondBr(builder_.CreateIsNotNull(waits), next_, dispatch);

    builder_.SetInsertPoint(dispatch);
    builder_.CreateStore(group_, offset_by(builder_, context_, offsetof(Context, current)));
    resume_ = builder_.CreateSwitch(load_field(builder_.getInt32Ty(), offsetof(Group, resume)), body);

    builder_.SetInsertPoint(next_);
    Value* following = offset_by(builder_, group_, sizeof(Group));
    index_->addIncoming(builder_.getInt64(0), entry);
    index_->addIncoming(builder_.CreateAdd(index_, builder_.getInt64(1)), next_);
    group_->addIncoming(sweep_->getArg(1), entry);
    group_->addIncoming(following, next_);
    builder_.CreateCondBr(builder_.CreateICmpEQ(following, sweep_->getArg(2)), done, head);
    builder_.SetInsertPoint(done);
    return_ = builder_.CreateRetVoid();
  }

  void suspend_at(CallInst& mark) {
    BasicBlock* before = mark.getParent();
    llvm::ConstantInt* number = builder_.getInt32(resume_->getNumCases() + 1);
    resume_->addCase(number, before->splitBasicBlock(&mark));
    before->getTerminator()->setSuccessor(0, next_);

    builder_.SetInsertPoint(before->getTerminator());
    store_field(number, offsetof(Group, resume));
    store_field(mark.getArgOperand(0), offsetof(Group, wait));
    store_field(builder_.getInt32(tables_.site(mark)), offsetof(Group, site));
    if (wait_of(mark) > Wait::barrier) {
      store_field(mark.getArgOperand(1), offsetof(Group, value));
      store_field(mark.getArgOperand(2), offsetof(Group, members));
      store_field(mark.getArgOperand(3), offsetof(Group, source));
      store_field(mark.getArgOperand(4), offsetof(Group, clamp));
    }
    builder_.SetInsertPoint(&mark);
    replace(mark, load_field(builder_.getInt64Ty(), offsetof(Group, value)));
  }

  void make_frames() {
    builder_.SetInsertPoint(resume_);
    Instruction* offset = builder_.Insert(llvm::BinaryOperator::CreateMul(index_, index_));
    Value* frame = builder_.CreatePtrAdd(load_context(offsetof(Context, frames)), offset);
    kernel_.frame_bytes = keep_across_suspensions(*sweep_, *resume_->getParent(), frame);
    offset->setOperand(1, builder_.getInt64(kernel_.frame_bytes));
  }

  Kernel& kernel_;
  Tables& tables_;
  Function& item_;
  Builder builder_;
  Function* sweep_ = nullptr;
  Value* context_ = nullptr;
  llvm::PHINode* index_ = nullptr;
  llvm::PHINode* group_ = nullptr;
  llvm::SwitchInst* resume_ = nullptr;
  BasicBlock* next_ = nullptr;
  Instruction* return_ = nullptr;
};

}  // namespace

void make_sweep(Kernel& kernel, Tables& tables) { SweepBuilder(kernel, tables).build(); }

}  // namespace tercet::compiler::host
