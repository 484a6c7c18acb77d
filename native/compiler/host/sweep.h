#pragma once

#include "host/tables.h"

namespace tercet::compiler::host {

/// Replaces the kernel's function, which runs one group, with the loop over a block's groups that suspends and resumes
/// them.
void make_sweep(Kernel& kernel, Tables& tables);

}  // namespace tercet::compiler::host
