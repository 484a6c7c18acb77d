#include "core/open_devices.h"

#include <array>
#include <cstdlib>
#include <system_error>

#include "core/device_state.h"
#include "core/operation.h"
#include "platform/main_thread.h"
#include "platform/system.h"
#include "tercet/host_runtime.h"

namespace tercet {
namespace {

thread_local int no_wait_depth = 0;

struct Registry {
  std::mutex mutex;
  std::vector<std::weak_ptr<detail::DeviceState>> devices;
  std::array<std::once_flag, 3> exit_handler_added;
  detail::Gate closing;  ///< Entered for each device that is being closed; shut when the process exits.
};

Registry& registry() {
  static Registry& instance = *new Registry;  // Handles may outlive static destructors.
  return instance;
}

void destroy_now(detail::DeviceState* device) {
  device->close();
  delete device;
  registry().closing.leave();
}

void destroy(detail::DeviceState* device) {
  if (!registry().closing.enter()) return;
  if (NoWaitScope::active()) {
    try {
      platform::start_thread("tercet-close", [device] { destroy_now(device); }).detach();
      return;
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): with no thread to be had, this one waits
    }
  }
  destroy_now(device);
}

bool is_cpu_driver(const DeviceInfo& info) { return info.backend == Backend::opencl && !info.is_gpu; }

/// An OpenCL driver for the CPU compiles queued kernels on threads of its own, which crash once exit has destroyed its
/// compiler's statics. Some of those are newer than any exit handler, but the exiting thread's objects go before all.
struct ExitWait {
  ~ExitWait() {
    for (const auto& device : detail::tracked_devices()) {
      if (!is_cpu_driver(device->info)) continue;
      try {
        const detail::Visit visit("exit", *device);
        device->synchronize();
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is closed, or its fault has no audience
      }
    }
  }
};

}  // namespace

NoWaitScope::NoWaitScope() noexcept { ++no_wait_depth; }
NoWaitScope::~NoWaitScope() { --no_wait_depth; }
bool NoWaitScope::active() noexcept { return no_wait_depth > 0; }

std::string version() { return TERCET_VERSION; }

std::shared_ptr<detail::DeviceState> detail::track_device(std::unique_ptr<DeviceState> device) {
  Registry& all = registry();
  // Exit handlers run newest first, so one added after a driver has started runs before that driver's own.
  std::call_once(all.exit_handler_added.at(static_cast<std::size_t>(device->info.backend)),
                 [] { std::atexit([] { registry().closing.close_and_wait(); }); });
  if (is_cpu_driver(device->info) && platform::is_main_thread()) {
    thread_local const ExitWait wait;
  }
  std::shared_ptr<DeviceState> shared(device.release(), destroy);
  const std::lock_guard lock(all.mutex);
  std::erase_if(all.devices, [](const auto& entry) { return entry.expired(); });
  all.devices.push_back(shared);
  return shared;
}

std::vector<std::shared_ptr<detail::DeviceState>> detail::tracked_devices() {
  std::vector<std::shared_ptr<DeviceState>> devices;
  const std::lock_guard lock(registry().mutex);
  for (const auto& entry : registry().devices) {
    if (auto device = entry.lock()) devices.push_back(std::move(device));
  }
  return devices;
}

}  // namespace tercet
