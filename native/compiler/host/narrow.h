#pragma once

#include "host/common.h"

// Clang reads a whole vector or word to get at a part of it. The checks must see only what the source touches.

namespace tercet::compiler::host {

/// Makes `p->x` and `p->xy = v` touch only those components.
void narrow_vector_accesses(Function& function);

/// Whether a load only keeps the neighbours of a bit-field that is being set.
bool keeps_other_bits(const llvm::LoadInst& load);

}  // namespace tercet::compiler::host
