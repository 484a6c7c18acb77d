#pragma once

#include <string_view>

namespace tercet::backend {

/// Ends the message of a fault that a GPU driver reports without a place.
constexpr std::string_view fault_advice =
    "To get the kernel, the line and the index, run the same program with TERCET_DEVICE=emulator, or open "
    "\"emulator\".";

}  // namespace tercet::backend
