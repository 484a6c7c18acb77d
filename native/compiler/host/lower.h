#pragma once

#include "compile/program.h"

namespace llvm {
class Module;
}

namespace tercet::compiler {

/// Turns a linked NVPTX module into an object file for this processor, as backends/emulator/abi.h describes it.
void lower_for_host(llvm::Module& module, const compile::Request& request, compile::Program& program);

}  // namespace tercet::compiler
