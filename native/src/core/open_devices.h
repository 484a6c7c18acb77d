#pragma once

#include <memory>
#include <vector>

namespace tercet::detail {

class DeviceState;

/// Shares a new device. Its last reference closes it: at once, or under a `NoWaitScope` on another thread, or not at
/// all if the process is exiting and the drivers may be gone.
std::shared_ptr<DeviceState> track_device(std::unique_ptr<DeviceState> device);

std::vector<std::shared_ptr<DeviceState>> tracked_devices();

}  // namespace tercet::detail
