#pragma once

#include "host/tables.h"

namespace tercet::compiler::host {

/// Makes each function copy the structs that it takes by value, and each call through a pointer a choice between direct
/// calls. No pointer to code is left, so none can go astray.
void simplify_calls(llvm::Module& module);

/// Inlines all that the kernels call, and returns the functions that recursion keeps apart.
std::vector<Function*> flatten(llvm::Module& module, const std::vector<Kernel>& kernels);

}  // namespace tercet::compiler::host
