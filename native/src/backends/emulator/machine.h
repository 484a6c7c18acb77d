#pragma once

#include <cstdint>
#include <mutex>
#include <span>

#include "backends/emulator/memory.h"
#include "backends/emulator/output.h"
#include "tercet/device_info.h"

namespace tercet::emulator {

enum class Mode : std::uint8_t { checked, strict, fast };

/// What the parts of one open device share.
struct Machine {
  Machine(Mode mode, const DeviceOptions& options)
      : mode(mode), time_limit(options.kernel_time_limit), output(options.capture_output) {}

  const Mode mode;
  const std::chrono::milliseconds time_limit;
  AddressMap addresses;
  Output output;

  /// Strict mode runs one operation at a time, in the order in which they are queued.
  std::mutex turn;
  std::int64_t streams_created = 0;

  /// For the launch whose turn it is. New pages would take longer to fault in than its checks take.
  std::span<std::byte> shadow_memory() {
    constexpr std::int64_t bytes = 16 << 20;
    if (!shadow_memory_) shadow_memory_ = allocate_bytes(bytes);
    return {static_cast<std::byte*>(shadow_memory_.get()), bytes};
  }

 private:
  std::shared_ptr<void> shadow_memory_;
};

}  // namespace tercet::emulator
