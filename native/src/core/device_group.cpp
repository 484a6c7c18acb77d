#include "tercet/device_group.h"

#include <thread>

#include "core/handles.h"
#include "core/selector.h"

namespace tercet {

struct detail::BlockQueueState {
  explicit BlockQueueState(std::int64_t count) : count(count) {}
  const std::int64_t count;
  std::atomic<std::int64_t> next = 0;
  std::atomic<bool> stopped = false;
};

BlockQueue::BlockQueue(std::int64_t count) : state_(std::make_shared<detail::BlockQueueState>(count)) {
  if (count < 0) detail::fail("run blocks", "the count ", count, " is negative");
}

std::int64_t BlockQueue::next(const Device& device) const {
  device.synchronize();
  if (state_->stopped) return -1;
  const std::int64_t block = state_->next++;
  return block < state_->count ? block : -1;
}

void BlockQueue::stop() const noexcept { state_->stopped = true; }

DeviceGroup::DeviceGroup(std::vector<Device> devices) : devices_(std::move(devices)) {
  if (devices_.empty()) detail::fail("device group", "it needs at least one device");
}

DeviceGroup DeviceGroup::open(std::string_view selector, const DeviceOptions& options) {
  std::vector<Device> devices;
  for (const backend::Candidate* candidate : detail::select_all(selector)) {
    devices.push_back(detail::Access::make<Device>(detail::DeviceState::open(*candidate, options)));
  }
  return DeviceGroup(std::move(devices));
}

void DeviceGroup::run_blocks(std::int64_t count, const std::function<void(int, std::int64_t)>& work) const {
  const BlockQueue queue(count);
  std::once_flag failed;
  std::exception_ptr failure;
  const auto serve = [&](int index) {
    try {
      for (std::int64_t block = 0; (block = queue.next(devices_[index])) >= 0;) work(index, block);
    } catch (...) {
      queue.stop();
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::vector<std::jthread> threads;
    for (int index = 1; index < std::ssize(devices_); ++index) threads.emplace_back(serve, index);
    serve(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void DeviceGroup::close() const noexcept {
  for (const Device& device : devices_) device.close();
}

}  // namespace tercet
