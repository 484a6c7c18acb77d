#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace tercet::platform {

struct ProcessResult {
  std::string output;
  std::string errors;
  bool timed_out = false;
  int signal = 0;  ///< What ended it; 0 if it exited, or if the host collected its status first.
};

/// Runs a program on `input` until it ends or the time is up. It raises no SIGPIPE, and works whatever the host does
/// with SIGCHLD. Throws std::system_error if the program does not start.
ProcessResult run_process(const std::string& path, std::string_view input, std::chrono::seconds time_limit);

// For the program at the other end.

/// Closes the descriptors that the host left open, caps the heap, and turns core dumps off.
void confine_this_process(std::int64_t memory_bytes);

/// Runs `body` on a stack of this size, and waits for it. The process ends if its output's reader goes away meanwhile.
void run_while_wanted(std::int64_t stack_bytes, const std::function<void()>& body);

}  // namespace tercet::platform
