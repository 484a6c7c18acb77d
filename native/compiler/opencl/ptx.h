#pragma once

#include "compile/program.h"

namespace llvm {
class Module;
}

namespace tercet::compiler {

/// Gives the kernels of a linked OpenCL C module the form that Target::cuda states, and fills in `code`.
void lower_for_cuda(llvm::Module& module, const compile::Request& request, compile::Program& program);

}  // namespace tercet::compiler
