#pragma once

#include <functional>

namespace tercet::platform {

/// Runs a driver's start-up or compiler in such a way that the host's signal handling survives it.
///
/// PoCL and the LLVM inside it install handlers, after which a JVM's 1/0 gives 1. The host's are put back afterwards,
/// except that SIGFPE on a thread that the driver started still goes to the driver, which skips a kernel's division by
/// zero. The call runs on a thread of its own, in the "C" locale.
void call_driver(const std::function<void()>& call);

}  // namespace tercet::platform
