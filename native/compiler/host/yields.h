#pragma once

#include "host/common.h"

namespace tercet::compiler::host {

/// `volatile` means nothing for a thread's own variables or on an atomic, and would cost a yield.
void drop_needless_volatile(Function& function);

/// Lets the block's other threads run wherever this one may be waiting for them: before each volatile access, and at
/// each turn of a loop that has a fence or branches on an atomic. The first also keeps warps in the lockstep that older
/// code relies on.
void add_yields(Function& item);

}  // namespace tercet::compiler::host
