#pragma once

#include <span>

#include "backends/emulator/abi.h"
#include "backends/emulator/races.h"

namespace tercet::emulator {

/// Completes each warp operation whose members have all arrived or returned. Returns whether there was one.
bool complete_warp_operations(std::span<Group> warp, RaceFinder* races);

}  // namespace tercet::emulator
