#pragma once

// IWYU pragma: begin_exports
#include "tercet/device.h"
#include "tercet/device_group.h"
#include "tercet/diagnostics.h"
#include "tercet/elementwise.h"
#include "tercet/error.h"
#include "tercet/files.h"
#include "tercet/host_runtime.h"
#include "tercet/image_kernel.h"
#include "tercet/layout.h"
#include "tercet/random.h"
#include "tercet/reduce.h"
// IWYU pragma: end_exports
