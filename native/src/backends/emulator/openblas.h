#pragma once

#include "backends/blas.h"

// The one entry of libtercet_openblas.so, which native/blas builds.

namespace tercet::backend {

/// OpenBLAS's BUFFER_SIZE on x86-64. It touches a few megabytes of that.
constexpr std::int64_t openblas_work_bytes = 128 << 20;

}  // namespace tercet::backend

/// Runs a call, whose batch is 1, on this thread alone. A reduction goes to `result`.
extern "C" [[gnu::visibility("default")]] void tercet_openblas_run(const tercet::backend::BlasCall& call,
                                                                   void* work_area,
                                                                   tercet::backend::BlasNumber& result) noexcept;
