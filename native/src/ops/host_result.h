#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "core/operation.h"
#include "platform/system.h"

namespace tercet::detail {

/// Runs `enqueue(stream, result)`, whose last kernel writes one non-negative 64-bit number, and waits for the number.
/// Where a kernel can write to the host, watching that memory is several microseconds quicker than asking the driver.
template <class Enqueue>
std::int64_t wait_for_result(Operation& operation, const backend::View& device_memory, const Enqueue& enqueue) {
  constexpr std::int64_t not_yet = -1;
  constexpr auto longest_watch = std::chrono::milliseconds(2);  // After that the driver waits, and sees any fault.

  operation.require_live_stream();
  const ResultSlots::Lease slot(operation.device().results, operation.device().backend());
  const std::atomic_ref result(*reinterpret_cast<std::int64_t*>(slot.host));
  result.store(not_yet, std::memory_order_relaxed);
  const bool can_watch = slot.mapped.memory != nullptr && !operation.device().traits.is_host;
  const backend::View target = (can_watch ? slot.mapped : device_memory).part(0, sizeof not_yet);
  const std::uint64_t submission = operation.submit([&](backend::Stream& stream) {
    enqueue(stream, target);
    if (!can_watch) stream.download(slot.host, target);
  });

  for (const auto deadline = std::chrono::steady_clock::now() + longest_watch;
       can_watch && std::chrono::steady_clock::now() < deadline; platform::relax()) {
    if (const std::int64_t value = result.load(std::memory_order_acquire); value != not_yet) {
      operation.queue().note_passed(submission - 1);
      return value;
    }
  }
  operation.queue().synchronize();
  return result.load();
}

}  // namespace tercet::detail
