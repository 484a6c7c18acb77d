#pragma once

#include "compile/program.h"

namespace tercet::compile {

/// Compiles OpenCL C or CUDA C++, or takes the result from the disk cache. Throws CompileError for a fault in the
/// source, std::invalid_argument for bad options, and DeviceUnavailableError if tercetc or NVRTC is missing.
Program build(const Request& request);

}  // namespace tercet::compile
