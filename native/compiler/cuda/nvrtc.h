#pragma once

#include <string>
#include <vector>

#include "compile/protocol.h"

namespace tercet::compiler {

/// Fills in `program.code`, and each empty symbol from the name beside it. The source includes none of the user's
/// files. Throws CompileError.
compile::Program compile_with_nvrtc(const compile::Job& job, const std::string& source, compile::Program program);

}  // namespace tercet::compiler
