#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <string_view>

#include "core/queue.h"

namespace tercet::detail {

class DeviceState;

inline std::atomic<bool> is_tracing = false;

/// Starts the trace that TERCET_TRACE asks for, once.
void start_trace_from_environment();

/// The time for which this exists, on its thread's row of the trace. The name outlives it.
class HostSpan {
 public:
  explicit HostSpan(std::string_view name) : name_(name) {
    if (is_tracing.load(std::memory_order_relaxed)) start_ = std::chrono::steady_clock::now();
  }
  ~HostSpan() {
    if (start_.time_since_epoch().count() != 0) end();
  }
  HostSpan(const HostSpan&) = delete;
  HostSpan& operator=(const HostSpan&) = delete;

 private:
  void end() const noexcept;

  std::string_view name_;
  std::chrono::steady_clock::time_point start_;
};

/// Ties a device's clock to the host's.
class DeviceClock {
 public:
  struct Moment {
    std::shared_ptr<backend::Event> event;
    std::chrono::steady_clock::time_point time;
  };

  /// One from the last second or so, since drivers give long intervals coarsely.
  Moment recent(backend::Device& device);
  void close();

 private:
  std::mutex mutex_;
  std::unique_ptr<backend::Stream> stream_;
  Moment last_;
};

/// The time that the device takes for what is queued while this exists, on the stream's row of the trace.
class DeviceSpan {
 public:
  DeviceSpan(std::string_view name, DeviceState& device, Queue& queue) : name_(name), device_(device), queue_(queue) {
    if (is_tracing.load(std::memory_order_relaxed)) begin();
  }
  ~DeviceSpan() {
    if (start_) end();
  }
  DeviceSpan(const DeviceSpan&) = delete;
  DeviceSpan& operator=(const DeviceSpan&) = delete;

 private:
  void begin();
  void end() noexcept;

  std::string_view name_;
  DeviceState& device_;
  Queue& queue_;
  DeviceClock::Moment origin_;
  std::shared_ptr<backend::Event> start_;
};

}  // namespace tercet::detail
