#pragma once

// All that a suite of the public API needs.

// IWYU pragma: begin_exports
#include "support/data.h"
#include "support/devices.h"
#include "support/expect.h"
// IWYU pragma: end_exports
