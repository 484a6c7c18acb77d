#pragma once

#include "backends/backend.h"
#include "backends/opencl/context.h"

namespace tercet::backend::opencl {

std::unique_ptr<Device> open_device(std::shared_ptr<Context> context);

}  // namespace tercet::backend::opencl
