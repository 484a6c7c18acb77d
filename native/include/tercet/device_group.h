#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "tercet/device.h"

namespace tercet {

namespace detail {
struct BlockQueueState;
}

/// Devices of any back ends that share out blocks of work.
class TERCET_API DeviceGroup {
 public:
  explicit DeviceGroup(std::vector<Device> devices);

  /// Opens every device that each part of the selector names, such as "cuda,emulator". With no selector it takes
  /// TERCET_DEVICE's first choice if that is set, else every GPU once, else the emulator.
  static DeviceGroup open(std::string_view selector = {}, const DeviceOptions& options = {});

  const std::vector<Device>& devices() const { return devices_; }

  /// Calls `work(device index, block)` once for each block, on one thread per device, giving the next block to
  /// whichever device has finished its last. The first failure stops the rest and is raised here.
  void run_blocks(std::int64_t count, const std::function<void(int, std::int64_t)>& work) const;

  void close() const noexcept;

 private:
  std::vector<Device> devices_;
};

/// The queue inside `DeviceGroup::run_blocks`, for callers that bring their own threads.
class TERCET_API BlockQueue {
 public:
  explicit BlockQueue(std::int64_t count);

  /// Waits until `device` is free, raising its fault if it had one. Returns -1 when no block is left.
  std::int64_t next(const Device& device) const;
  void stop() const noexcept;

 private:
  std::shared_ptr<detail::BlockQueueState> state_;
};

}  // namespace tercet
