#pragma once

// IWYU pragma: begin_exports
#include "tercet/device.h"
#include "tercet/device_group.h"
#include "tercet/diagnostics.h"
#include "tercet/error.h"
#include "tercet/host_runtime.h"
// IWYU pragma: end_exports
