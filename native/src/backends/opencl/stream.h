#pragma once

#include "backends/backend.h"
#include "backends/opencl/context.h"

namespace tercet::backend::opencl {

std::unique_ptr<Stream> create_stream(Context& context);
std::unique_ptr<Stream> wrap_stream(Context& context, cl_command_queue queue);

}  // namespace tercet::backend::opencl
