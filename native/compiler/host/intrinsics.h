#pragma once

#include "host/common.h"

namespace tercet::compiler::host {

/// Replaces what only a GPU has with marks, and drops hints. Throws CompileError for what the emulator lacks.
void translate_intrinsics(Function& function, bool finds_races);

}  // namespace tercet::compiler::host
