#pragma once

#include "compile/protocol.h"
#include "files.h"

// Each takes a source all the way to the requested target, or throws CompileError.

namespace tercet::compiler {

compile::Program compile_opencl(const compile::Request& request, Files& files);
compile::Program compile_cuda(const compile::Job& job, Files& files);

}  // namespace tercet::compiler
