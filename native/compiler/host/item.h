#pragma once

#include "host/tables.h"

namespace tercet::compiler::host {

/// Lays out a kernel's arguments, and makes the function without parameters that does one thread's work.
Kernel make_item(llvm::Module& module, const compile::KernelSignature& signature, Tables& tables);

}  // namespace tercet::compiler::host
