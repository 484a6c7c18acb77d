#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "tercet/grid.h"

namespace tercet {

enum class Backend : std::uint8_t { cuda, opencl, emulator };

struct DeviceInfo {
  std::string id;  ///< What `Device::open` takes: "cuda:0", "opencl:1", "emulator:strict".
  std::string name;
  Backend backend = Backend::emulator;
  std::string driver;  ///< Its name and version.
  bool is_gpu = false;
  bool has_doubles = true;
  std::int64_t memory_bytes = 0;
  std::int64_t max_allocation_bytes = 0;
  std::int64_t compute_units = 0;
  std::int64_t max_threads_per_block = 0;
  std::int64_t max_shared_bytes = 0;
  Dim3 max_block = {};
  Dim3 max_grid = {};  ///< In blocks.
};

struct MissingBackend {
  Backend backend = Backend::cuda;
  std::string reason;  ///< The cause, and what to do about it.
};

struct DeviceList {
  std::vector<DeviceInfo> devices;
  std::vector<MissingBackend> missing;
};

struct DeviceOptions {
  /// Allocations past this many bytes fail as they would on a full device. 0 leaves the device's own limit.
  std::int64_t memory_limit = 0;

  // The rest is for the emulator; other devices ignore it.

  /// A kernel that runs longer faults. `emulator:fast` does not check.
  std::chrono::milliseconds kernel_time_limit = std::chrono::minutes(1);
  /// Keeps what kernels print for `Device::take_output`, in place of standard output.
  bool capture_output = false;
};

struct MemoryUsage {
  std::int64_t in_use_bytes = 0;    ///< In buffers that are still open.
  std::int64_t reserved_bytes = 0;  ///< Held from the driver, including what the pool keeps for reuse.
  std::int64_t staging_bytes = 0;   ///< Pinned host memory for copies of ordinary arrays.
};

/// The driver's own handles: a `CUdevice` and its primary `CUcontext`, or a `cl_device_id` and its `cl_context`.
struct NativeDevice {
  std::uintptr_t device = 0;
  std::uintptr_t context = 0;
};

/// "cuda", "opencl" or "emulator".
TERCET_API std::string to_string(Backend backend);

}  // namespace tercet
