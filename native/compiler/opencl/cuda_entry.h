#pragma once

#include "compile/program.h"

namespace llvm {
class Module;
}

namespace tercet::compiler {

/// Puts a CUDA entry point in front of a kernel, and changes `symbol` to its name.
void add_cuda_entry(llvm::Module& module, compile::KernelSignature& kernel);

}  // namespace tercet::compiler
