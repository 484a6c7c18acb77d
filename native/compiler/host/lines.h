#pragma once

#include <llvm/Analysis/LoopInfo.h>

#include "host/common.h"

// The source lines that reports give for what has none of its own.

namespace tercet::compiler::host {

inline bool has_line(const llvm::DebugLoc& place) { return place && place.getLine() != 0; }

inline llvm::DebugLoc first_line(const Function& function) {
  for (const Instruction& instruction : llvm::instructions(function)) {
    if (has_line(instruction.getDebugLoc())) return instruction.getDebugLoc();
  }
  return {};
}

/// `loop` is null for a cycle that has several entries.
inline llvm::DebugLoc line_of_loop(const BasicBlock& latch, const BasicBlock& header, const llvm::Loop* loop) {
  if (loop != nullptr && has_line(loop->getStartLoc())) return loop->getStartLoc();
  for (const BasicBlock* block : {&latch, &header}) {
    for (const Instruction& instruction : llvm::reverse(*block)) {
      if (has_line(instruction.getDebugLoc())) return instruction.getDebugLoc();
    }
  }
  return first_line(*header.getParent());
}

}  // namespace tercet::compiler::host
