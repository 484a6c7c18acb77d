#pragma once

#include "compile/program.h"

namespace llvm {
class Module;
}

namespace tercet::compiler {

/// Fills in each kernel's `static_shared_bytes`.
void measure_shared_memory(const llvm::Module& module, compile::Program& program);

/// Makes the module whole: the program's kernels and variables, what they use, and the built-in functions. Throws
/// CompileError for what is undefined, or beyond the target.
void link(llvm::Module& module, compile::Target target, const compile::Program& program);

}  // namespace tercet::compiler
