#include "languages.h"
#include "tercet/error.h"

namespace tercet::compiler {

compile::Program compile_cuda(const compile::Job&, Files&) { throw CompileError("CUDA C++ is not supported"); }

}  // namespace tercet::compiler
