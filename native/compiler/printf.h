#pragma once

namespace llvm {
class Module;
}

namespace tercet::compiler {

/// Turns each call of `printf` into one of CUDA's `vprintf`, with OpenCL's vector conversions spelled out.
void lower_printf(llvm::Module& module);

}  // namespace tercet::compiler
