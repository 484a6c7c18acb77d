#pragma once

#include <string>

#include "backends/cuda/context.h"

// Programmatic dependent launch: in a graph, a small kernel is set up while the one before it still runs, and only then
// waits for it. That hides about a third of the time between them.

namespace tercet::backend::cuda {

bool can_start_early(const Context& context);

/// The PTX that tercetc wrote, with each kernel waiting for the one before it and then letting the next one start.
std::string with_early_start(std::string ptx);

}  // namespace tercet::backend::cuda
