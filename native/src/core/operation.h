#pragma once

#include <memory>
#include <mutex>
#include <string_view>

#include "core/handles.h"
#include "core/small_vector.h"

namespace tercet::detail {

/// One public call that queues work. It keeps the device open, holds what the call uses against being closed by another
/// thread, and marks all of it as used by each submission.
class Operation {
 public:
  Operation(std::string_view name, DeviceState& device, const Stream& stream);

  std::string_view name() const { return name_; }
  DeviceState& device() const { return device_; }
  Queue& queue() const { return *stream_->queue; }
  const std::shared_ptr<Queue>& shared_queue() const { return stream_->queue; }
  bool is_recording() const { return queue().kind() == Queue::Kind::recording; }

  template <class... Parts>
  [[noreturn]] void refuse(const Parts&... parts) const {
    fail(name_, parts...);
  }

  /// For work that involves the host, which a replay cannot repeat.
  void require_live_stream() const;
  void require_same_device(const DeviceState& owner, std::string_view what) const;

  backend::View use(const AnyBuffer& buffer);

  template <class T>
  T& use(std::shared_ptr<T> asset) {
    T& held = *asset;
    if (!held.birth.has_passed()) wait_for(held.birth);
    held_.push_back(std::move(asset));
    return held;
  }

  /// Uses the asset, and puts this operation after the asset's work on other streams.
  void take_turn(const std::shared_ptr<SerialAsset>& asset);
  /// Lets others take those assets again, once the work with them is submitted.
  void end_turns() { turns_.clear(); }

  /// Memory that is free for this stream, held like any other.
  std::shared_ptr<Block> allocate(std::int64_t bytes);
  backend::View temporary(std::int64_t bytes) { return allocate(bytes)->view(0, bytes); }

  /// Makes a block from `allocate` ready for every stream, as of the work queued for it so far.
  void publish(Block& block) const;

  /// This stream's own few kilobytes, for work that stays within one submission. They start as zeros.
  static constexpr std::int64_t scratch_bytes = 64 << 10;
  backend::View scratch();

  /// Calls `enqueue(backend::Stream&)` with no other thread's work in between, and returns the submission's number.
  template <class Enqueue>
  std::uint64_t submit(const Enqueue& enqueue) {
    std::uint64_t submission = 0;
    queue().submit([&](backend::Stream& stream, std::uint64_t number) {
      mark(number);
      const DeviceSpan span(name_, device_, queue());
      enqueue(stream);
      submission = number;
    });
    return submission;
  }

 private:
  void mark(std::uint64_t number);
  void wait_for(const Use& use);

  std::string_view name_;
  DeviceState& device_;
  HostSpan span_{name_};
  Visit visit_;
  std::shared_ptr<StreamAsset> chosen_stream_;
  StreamAsset* stream_;
  SmallVector<std::shared_ptr<Asset>, 12> held_;
  std::vector<std::shared_ptr<SerialAsset>> serial_;
  std::vector<std::unique_lock<std::mutex>> turns_;
};

}  // namespace tercet::detail
