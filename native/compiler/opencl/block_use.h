#pragma once

#include "unit.h"

namespace clang {
class FunctionDecl;
}

namespace tercet::compiler {

/// Sets `needs_block_size` and `can_pad` from what the kernel and its callees do.
void find_block_use(const Unit& unit, const clang::FunctionDecl& kernel, compile::Target target,
                    compile::KernelSignature& signature);

}  // namespace tercet::compiler
