#pragma once

#include <functional>

#include "backends/backend.h"

namespace tercet::emulator {

/// The call's work, for a stream's queue. Loads OpenBLAS, or throws DeviceUnavailableError.
std::function<void()> blas_task(const backend::BlasCall& call);

/// Calls `visit(bytes, is_written)` for each run of bytes that the call uses.
void visit_footprint(const backend::BlasCall& call, const std::function<void(const backend::View&, bool)>& visit);

}  // namespace tercet::emulator
