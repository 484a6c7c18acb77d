#pragma once

#include "compile/protocol.h"

namespace tercet::compile {

/// Finds NVRTC at first use. Throws DeviceUnavailableError if there is none.
const Toolkit& find_toolkit();

}  // namespace tercet::compile
