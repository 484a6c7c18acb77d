#pragma once

#include "unit.h"

namespace tercet::compiler {

/// Text that, after a source, makes Clang instantiate the requested kernels.
std::string instantiations(const CompileOptions& options);

/// The kernels and variables of a unit without errors. For Target::cuda, a symbol that NVRTC may spell differently is
/// left empty.
compile::Program find_exports(Unit& unit, const compile::Request& request);

}  // namespace tercet::compiler
