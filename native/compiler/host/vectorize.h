#pragma once

#include "host/passes.h"

namespace tercet::compiler::host {

/// Makes one thread's function run `lanes` neighbouring threads in vector instructions, loops and branches included.
/// Returns false, leaving what it does as it was, if it has a warp operation, a yield, recursion, or a barrier that
/// some lanes may reach while others have work left, or if vectors would be slower.
bool vectorize(llvm::Function& item, unsigned lanes, Passes& passes);

}  // namespace tercet::compiler::host
