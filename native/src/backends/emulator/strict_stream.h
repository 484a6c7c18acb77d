#pragma once

#include <memory>

#include "backends/backend.h"
#include "backends/emulator/machine.h"

namespace tercet::emulator {

/// A stream that runs each operation as it is queued, follows which bytes are written, and finds races with the
/// device's other streams.
std::unique_ptr<backend::Stream> create_strict_stream(Machine& machine);

}  // namespace tercet::emulator
