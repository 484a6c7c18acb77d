#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "backends/emulator/abi.h"

namespace tercet::compiler::host {

using emulator::Context;
using emulator::Group;
using emulator::SiteKind;
using emulator::Space;
using emulator::Wait;
using llvm::BasicBlock;
using llvm::CallInst;
using llvm::cast;
using llvm::dyn_cast;
using llvm::Function;
using llvm::Instruction;
using llvm::isa;
using llvm::Type;
using llvm::Value;
using Builder = llvm::IRBuilder<>;

/// A list that stays valid while the function changes.
template <class Kind = Instruction>
std::vector<Kind*> all_in(Function& function) {
  std::vector<Kind*> found;
  for (Instruction& instruction : llvm::instructions(function)) {
    if (auto* match = dyn_cast<Kind>(&instruction)) found.push_back(match);
  }
  return found;
}

inline void replace(Instruction& old, Value* with) {
  if (!old.use_empty()) old.replaceAllUsesWith(with);
  old.eraseFromParent();
}

inline std::int64_t constant_of(const Value* value) { return cast<llvm::ConstantInt>(value)->getSExtValue(); }

inline Value* offset_by(Builder& builder, Value* pointer, std::int64_t bytes) {
  return builder.CreatePtrAdd(pointer, builder.getInt64(bytes));
}

/// Past the allocas that open a function.
inline Instruction* start_of(Function& function) { return &*function.front().getFirstNonPHIOrDbgOrAlloca(); }

}  // namespace tercet::compiler::host
