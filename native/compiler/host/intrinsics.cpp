#include "host/intrinsics.h"

#include <llvm/ADT/StringSwitch.h>

#include "host/marks.h"
#include "ir.h"

namespace tercet::compiler::host {
namespace {

Value* read_register(Builder& builder, llvm::StringRef name) {
  const auto [which, letter] = name.split('.');
  const std::size_t axis = llvm::StringRef("xyz").find(letter);
  if (letter.size() != 1 || axis == llvm::StringRef::npos) return nullptr;
  if (which == "tid") {
    CallInst* index = add_mark(builder, Mark::thread, {builder.getInt64(axis)}, builder.getInt32Ty());
    index->addRangeRetAttr({llvm::APInt(32, 0), llvm::APInt(32, emulator::max_threads)});
    return index;
  }
  const auto field = llvm::StringSwitch<std::size_t>(which)
                         .Case("ntid", offsetof(Context, threads))
                         .Case("ctaid", offsetof(Context, block))
                         .Case("nctaid", offsetof(Context, blocks))
                         .Default(0);
  return field != 0 ? read_context(builder, builder.getInt32Ty(), field + axis * sizeof(std::uint32_t)) : nullptr;
}

Value* read_global_size(Builder& builder, Value* axis) {
  const auto size = [&](int i) {
    return read_context(builder, builder.getInt64Ty(), offsetof(Context, items) + i * sizeof(std::int64_t));
  };
  Value* result = size(0);
  for (const int i : {1, 2}) {
    result = builder.CreateSelect(builder.CreateICmpEQ(axis, builder.getInt32(i)), size(i), result);
  }
  return result;
}

Wait wait_named(llvm::StringRef name) {
  return llvm::StringSwitch<Wait>(name)
      .Case("llvm.nvvm.barrier0", Wait::barrier)
      .Case("llvm.nvvm.barrier0.popc", Wait::barrier_count)
      .Case("llvm.nvvm.barrier0.and", Wait::barrier_all)
      .Case("llvm.nvvm.barrier0.or", Wait::barrier_any)
      .Case("__tercet_active_mask", Wait::active_mask)
      .Case("llvm.nvvm.bar.warp.sync", Wait::warp_barrier)
      .Case("llvm.nvvm.shfl.sync.idx.i32", Wait::shuffle)
      .Case("llvm.nvvm.shfl.sync.up.i32", Wait::shuffle_up)
      .Case("llvm.nvvm.shfl.sync.down.i32", Wait::shuffle_down)
      .Case("llvm.nvvm.shfl.sync.bfly.i32", Wait::shuffle_xor)
      .Case("llvm.nvvm.vote.all.sync", Wait::vote_all)
      .Case("llvm.nvvm.vote.any.sync", Wait::vote_any)
      .Case("llvm.nvvm.vote.uni.sync", Wait::vote_same)
      .Case("llvm.nvvm.vote.ballot.sync", Wait::ballot)
      .StartsWith("llvm.nvvm.match.any.sync.", Wait::match_any)
      .Default(Wait::nothing);
}

Value* suspend(Builder& builder, CallInst& call, Wait wait) {
  const auto operand = [&](unsigned i) { return i < call.arg_size() ? call.getArgOperand(i) : nullptr; };
  Value* result = wait < Wait::active_mask
                      ? add_suspension(builder, {wait, operand(0)})
                      : add_suspension(builder, {wait, operand(1), operand(0), operand(2), operand(3)});
  return call.getType()->isVoidTy() ? nullptr : builder.CreateTrunc(result, call.getType());
}

bool is_hint(llvm::StringRef name) {
  return name.starts_with("llvm.lifetime.") || name.starts_with("llvm.invariant.") || name == "llvm.assume" ||
         name == "llvm.experimental.noalias.scope.decl" || name.starts_with("llvm.prefetch");
}

/// Whether an intrinsic reaches the host's stack, or uses memory in a way that no check covers.
bool is_unguarded(const CallInst& call) {
  const llvm::Intrinsic::ID id = call.getIntrinsicID();
  if (isa<llvm::MemIntrinsic, llvm::DbgInfoIntrinsic>(call) || id == llvm::Intrinsic::not_intrinsic ||
      id == llvm::Intrinsic::readcyclecounter) {
    return false;
  }
  return call.mayReadOrWriteMemory() || id == llvm::Intrinsic::frameaddress || id == llvm::Intrinsic::returnaddress;
}

void translate(CallInst& call, llvm::StringRef name, bool finds_races) {
  Builder builder(&call);
  const auto address = [&](unsigned i) { return builder.CreatePtrToInt(call.getArgOperand(i), builder.getInt64Ty()); };
  constexpr llvm::StringRef register_prefix = "llvm.nvvm.read.ptx.sreg.";
  Value* result =
      name.starts_with(register_prefix) ? read_register(builder, name.substr(register_prefix.size())) : nullptr;
  if (const Wait wait = wait_named(name); wait != Wait::nothing) {
    result = suspend(builder, call, wait);
  } else if (name == global_size_function) {
    result = read_global_size(builder, call.getArgOperand(0));
  } else if (name.starts_with("llvm.nvvm.membar.")) {
    // One host thread runs a whole block.
    builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent,
                        name.ends_with("cta") ? llvm::SyncScope::SingleThread : llvm::SyncScope::System);
    if (finds_races) add_mark(builder, Mark::fence);
  } else if (name == "vprintf") {
    result = add_mark(builder, Mark::print, {builder.getInt32(0), address(0), address(1)}, builder.getInt32Ty());
  } else if (name == "__assertfail") {
    add_check(builder, {.kind = SiteKind::assertion, .offset = address(0)});
  } else if (name == "llvm.trap" || name == "llvm.debugtrap") {
    add_check(builder, {.kind = SiteKind::trap});
  } else if (name.starts_with("llvm.expect.")) {
    result = call.getArgOperand(0);
  } else if (is_hint(name)) {
    if (!call.use_empty()) result = llvm::Constant::getNullValue(call.getType());
  } else if (result == nullptr) {
    if (name.starts_with("llvm.va_")) fail_at(call, "the emulator does not support functions that take '...'");
    if (name.starts_with("llvm.nvvm.") || is_unguarded(call)) {
      fail_at(call, "the emulator does not support the built-in " + name.substr(5).str());
    }
    return;
  }
  replace(call, result);
}

}  // namespace

void translate_intrinsics(Function& function, bool finds_races) {
  for (Instruction* instruction : all_in(function)) {
    if (const auto* array = dyn_cast<llvm::AllocaInst>(instruction); array != nullptr && array->isArrayAllocation()) {
      fail_at(*array, "the emulator does not support alloca or arrays of variable length; give the array a fixed size");
    }
    if (isa<llvm::IndirectBrInst>(instruction)) fail_at(*instruction, "a GPU has no computed goto; use a switch");
    auto* call = dyn_cast<CallInst>(instruction);
    if (call == nullptr) continue;
    if (call->isInlineAsm()) {
      Builder(call).CreateFence(llvm::AtomicOrdering::SequentiallyConsistent, llvm::SyncScope::SingleThread);
      call->eraseFromParent();
    } else if (const Function* callee = call->getCalledFunction(); callee != nullptr && callee->isDeclaration()) {
      translate(*call, callee->getName(), finds_races);
    }
  }
}

}  // namespace tercet::compiler::host
