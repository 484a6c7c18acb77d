#pragma once

#include <cstdint>

namespace tercet::platform {

/// The lowest address of this thread's stack, or 0 if the system does not tell.
std::uintptr_t stack_end();

}  // namespace tercet::platform
