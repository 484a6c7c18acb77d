#pragma once

#include <chrono>
#include <thread>

namespace tercet::emulator {

using Clock = std::chrono::steady_clock;

/// Waits without sleeping for about as long as a few wake-ups would take. Returns whether `ready` came true.
template <class Ready>
bool spin_until(const Ready& ready) {
  constexpr auto spin_time = std::chrono::microseconds(50);
  if (ready()) return true;
  for (const auto deadline = Clock::now() + spin_time; Clock::now() < deadline;) {
    std::this_thread::yield();  // The thread that is waited for may need this core.
    if (ready()) return true;
  }
  return false;
}

}  // namespace tercet::emulator
