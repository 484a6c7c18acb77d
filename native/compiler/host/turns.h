#pragma once

#include "host/common.h"

namespace tercet::compiler::host {

/// Counts the work that a function does, roughly in instructions, so that the emulator can look at the clock in time.
/// A function that `recurses` counts each call, however short.
void count_work(Function& function, bool recurses);

}  // namespace tercet::compiler::host
