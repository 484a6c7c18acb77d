#pragma once

#include <memory>
#include <string_view>

#include "backends/emulator/abi.h"

namespace tercet::emulator {

/// Loads an object file from tercetc into this process, until the last copy of the result goes.
std::shared_ptr<const ModuleInfo> link_object(std::string_view object);

}  // namespace tercet::emulator
