#pragma once

#include "host/tables.h"

namespace tercet::compiler::host {

/// For a function that is not handed the context.
Value* fetch_context(Builder& builder);

/// Replaces the marks that are values with loads: of what the launch and the block fix before `block_start`, and of
/// what the group fixes before `group_start`.
void load_values(Function& function, Value* context, Instruction* block_start, Value* group, Instruction* group_start);

/// Replaces the other marks with calls of the emulator. `work_left` points to a 64-bit counter.
void call_emulator(Function& function, Tables& tables, Value* work_left);

/// Does both for a recursive function.
void finish_recursive(Function& function, Tables& tables);

}  // namespace tercet::compiler::host
