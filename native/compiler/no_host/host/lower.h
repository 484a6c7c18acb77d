#pragma once

#include "compile/program.h"
#include "tercet/error.h"

namespace llvm {
class Module;
}

namespace tercet::compiler {

inline void lower_for_host(llvm::Module&, const compile::Request&, compile::Program&) {
  throw CompileError("this tercetc was built without the emulator's code generator");
}

}  // namespace tercet::compiler
