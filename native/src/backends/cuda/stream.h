#pragma once

#include "backends/backend.h"
#include "backends/cuda/context.h"

namespace tercet::backend::cuda {

std::unique_ptr<Stream> create_stream(Context& context);
std::unique_ptr<Stream> wrap_stream(Context& context, CUstream stream);

/// Captures a CUDA graph.
std::unique_ptr<Recorder> create_recorder(Context& context);

}  // namespace tercet::backend::cuda
