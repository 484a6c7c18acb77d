#pragma once

#include <sys/syscall.h>
#include <unistd.h>

namespace tercet::platform {

inline bool is_main_thread() { return syscall(SYS_gettid) == getpid(); }

}  // namespace tercet::platform
