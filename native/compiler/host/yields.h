#pragma once

#include "host/common.h"

namespace tercet::compiler::host {

/// `volatile` means nothing for a thread's own variables or on an atomic, and would cost a yield.
void drop_needless_volatile(Function& function);

/// Lets the block's other threads run wherever this one may be waiting for them: before each volatile access, and when
/// an atomic's result sends a loop round again. The first also keeps warps in the lockstep that older code relies on.
void add_yields(Function& item);

/// Counts the turns of each loop that may be long, so that the emulator can end it.
void count_turns(Function& function);

}  // namespace tercet::compiler::host
