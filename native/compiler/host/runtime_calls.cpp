#include "host/runtime_calls.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "host/marks.h"
#include "ir.h"

namespace tercet::compiler::host {
namespace {

namespace entry = emulator::entry;

CallInst* call_entry(Builder& builder, const char* name, llvm::ArrayRef<Value*> operands, Type* result = nullptr) {
  llvm::SmallVector<Type*> types;
  for (const Value* operand : operands) types.push_back(operand->getType());
  auto* type = llvm::FunctionType::get(result != nullptr ? result : builder.getVoidTy(), types, false);
  CallInst* call = builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type), operands);
  call->setDoesNotThrow();
  return call;
}

/// Moves the builder into a branch that is seldom taken.
void branch_off(Builder& builder, Value* condition, bool never_returns) {
  builder.SetInsertPoint(
      llvm::SplitBlockAndInsertIfThen(condition, builder.GetInsertPoint(), never_returns,
                                      llvm::MDBuilder(builder.getContext()).createUnlikelyBranchWeights()));
}

Value* lower_mark(CallInst& mark, Tables& tables, Value* work_left) {
  Builder builder(&mark);
  const auto operand = [&](unsigned i) { return mark.getArgOperand(i); };
  const auto site = [&](unsigned kind_at, std::int64_t alignment = 0) {
    return builder.getInt32(tables.site(mark, static_cast<SiteKind>(constant_of(operand(kind_at))), alignment));
  };
  switch (mark_of(&mark)) {
    case Mark::check:
      branch_off(builder, builder.CreateICmpUGE(operand(Check::value_at), operand(Check::limit_at)), true);
      return call_entry(builder, entry::fault,
                        {operand(Check::lane_at), site(Check::kind_at, constant_of(operand(Check::alignment_at))),
                         operand(Check::object_at), operand(Check::offset_at), operand(Check::bytes_at)});
    case Mark::locate:
      return call_entry(builder, entry::locate, {operand(0), site(1), operand(2), operand(3)});
    case Mark::access: {
      const auto kind = static_cast<SiteKind>(constant_of(operand(0)));
      Value* tag = builder.CreateOr(operand(2), emulator::AccessTag::of(tables.site(mark, kind), kind));
      return call_entry(builder, entry::access, {operand(1), tag, operand(3), operand(4), operand(5), operand(6)});
    }
    case Mark::fence:
      return call_entry(builder, entry::fence, {});
    case Mark::print:
      return call_entry(builder, entry::print,
                        {operand(0), builder.getInt32(tables.site(mark, SiteKind::read)), operand(1), operand(2)},
                        mark.getType());
    case Mark::turn: {
      Value* left = builder.CreateSub(builder.CreateLoad(builder.getInt64Ty(), work_left), operand(1));
      builder.CreateStore(left, work_left);
      branch_off(builder, builder.CreateIsNeg(left), false);
      builder.CreateStore(builder.getInt64(emulator::work_per_poll), work_left);
      return call_entry(builder, entry::poll, {operand(0), builder.getInt32(tables.site(mark))});
    }
    default:
      fail_at(mark, "the emulator does not support barriers or warp operations in a recursive function; use a loop");
  }
}

/// The processor then takes a misaligned pointer, which only a check can report, and spends no lock on one block.
void relax_access(Instruction& instruction) {
  const llvm::Align any(1);
  if (auto* load = dyn_cast<llvm::LoadInst>(&instruction); load != nullptr && !load->isAtomic()) {
    load->setAlignment(any);
  } else if (auto* store = dyn_cast<llvm::StoreInst>(&instruction); store != nullptr && !store->isAtomic()) {
    store->setAlignment(any);
  } else if (auto* bulk = dyn_cast<llvm::MemIntrinsic>(&instruction)) {
    bulk->setDestAlignment(any);
    if (auto* copy = dyn_cast<llvm::MemTransferInst>(bulk)) copy->setSourceAlignment(any);
  } else if (llvm::getAtomicSyncScopeID(&instruction) == llvm::SyncScope::SingleThread) {
    if (auto* update = dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
      llvm::lowerAtomicRMWInst(update);
    } else if (auto* swap = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
      llvm::lowerAtomicCmpXchgInst(swap);
    }
  }
}

}  // namespace

Value* fetch_context(Builder& builder) { return call_entry(builder, entry::context, {}, builder.getPtrTy()); }

void load_values(Function& function, Value* context, Instruction* block_start, Value* group, Instruction* group_start) {
  Builder per_block(block_start);
  Builder per_group(group_start);
  Value* arguments =
      per_block.CreateLoad(per_block.getPtrTy(), offset_by(per_block, context, offsetof(Context, arguments)));
  for (CallInst* call : all_in<CallInst>(function)) {
    const auto load = [&](Builder& builder, Value* base, std::int64_t offset) {
      replace(*call, builder.CreateAlignedLoad(call->getType(), offset_by(builder, base, offset), llvm::Align(1)));
    };
    const Mark mark = mark_of(call);
    if (mark == Mark::context || mark == Mark::argument) {
      load(per_block, mark == Mark::context ? context : arguments, constant_of(call->getArgOperand(0)));
    } else if (mark == Mark::thread) {
      load(per_group, group, offsetof(Group, thread) + constant_of(call->getArgOperand(0)) * sizeof(std::uint32_t));
    } else if (mark == Mark::lanes || mark == Mark::rank) {
      load(per_group, group, mark == Mark::lanes ? offsetof(Group, lanes) : offsetof(Group, index));
    }
  }
}

void call_emulator(Function& function, Tables& tables, Value* work_left) {
  for (Instruction* instruction : all_in(function)) {
    if (mark_of(instruction) != Mark::none) {
      replace(*instruction, lower_mark(cast<CallInst>(*instruction), tables, work_left));
    } else {
      relax_access(*instruction);
    }
  }
}

void finish_recursive(Function& function, Tables& tables) {
  BasicBlock* body = &function.front();
  Builder builder(BasicBlock::Create(function.getContext(), "", &function, body));
  Value* context = fetch_context(builder);
  Value* group = builder.CreateLoad(builder.getPtrTy(), offset_by(builder, context, offsetof(Context, current)));
  Value* work_left = offset_by(builder, context, offsetof(Context, recursive_work_left));
  Instruction* start = builder.CreateBr(body);
  load_values(function, context, start, group, start);
  call_emulator(function, tables, work_left);
}

}  // namespace tercet::compiler::host
