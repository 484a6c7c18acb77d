#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <memory>

#include "tercet/export.h"

namespace tercet {

namespace detail {
class StreamHandle;
struct EventState;
}  // namespace detail

/// A point in a stream's work.
class TERCET_API Event {
 public:
  bool is_complete() const;

  /// Waits for the work before this point, and raises its stream's fault if there is one.
  void synchronize() const;

  /// Device time from `start` to this event. Waits for both.
  std::chrono::duration<double> elapsed_since(const Event& start) const;

  /// Calls back, on a thread of the library, with the fault or with null. One thread serves all of a device's events.
  /// The callback must not wait for a device.
  void on_complete(std::function<void(std::exception_ptr)> callback) const;

  std::future<void> completion() const {
    auto promise = std::make_shared<std::promise<void>>();
    auto future = promise->get_future();
    on_complete([promise](const std::exception_ptr& fault) {
      if (fault) {
        promise->set_exception(fault);
      } else {
        promise->set_value();
      }
    });
    return future;
  }

  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Event(std::shared_ptr<detail::EventState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::EventState> state_;
};

/// A queue of work that runs in order. As an argument, `Stream()` stands for the device's default stream.
class TERCET_API Stream {
 public:
  Stream() = default;

  /// Marks the end of the work queued so far.
  Event record() const;

  /// Makes later work on this stream wait for the event. An event of another device is waited for on the host.
  void wait(const Event& event) const;

  /// Waits for the work queued so far, and raises a kernel's fault if there was one.
  void synchronize() const;

  /// The `CUstream` or `cl_command_queue`; 0 on the emulator.
  std::uintptr_t native_handle() const;

  /// Queued work still runs, and `Device::synchronize` still waits for it. The default stream ignores this.
  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Stream(std::shared_ptr<detail::StreamHandle> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::StreamHandle> state_;
};

}  // namespace tercet
