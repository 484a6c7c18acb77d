#pragma once

#include <string>
#include <vector>

#include "backends/cuda/context.h"
#include "compile/program.h"

// PTX, cubins and fatbins that Tercet's compiler has not read.

namespace tercet::backend::cuda {

/// What to give the driver, which takes no size and would read past the end of a file that was cut short.
const char* checked_image(const std::string& code);

/// Asks the driver for each kernel's name and parameter sizes. `named` gives the source names of some symbols.
std::vector<compile::KernelSignature> inspect_kernels(Context& context, CUmodule module,
                                                      const std::vector<compile::KernelSignature>& named);

}  // namespace tercet::backend::cuda
