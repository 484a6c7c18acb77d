#include <algorithm>
#include <limits>
#include <mutex>

#include "backends/opencl/device.h"
#include "core/text.h"
#include "platform/driver_call.h"
#include "platform/system.h"
#include "tercet/error.h"

namespace tercet::backend {
namespace opencl {
namespace {

using detail::cat;

template <class T>
T property(cl_device_id device, cl_device_info which) {
  return query<T>(api().clGetDeviceInfo, device, which);
}

template <class Handle, class Function, class... Subject>
std::vector<Handle> list(Function function, Subject... subject) {
  cl_uint count = 0;
  if (function(subject..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Handle> handles(count);
  if (function(subject..., count, handles.data(), nullptr) != CL_SUCCESS) return {};
  return handles;
}

bool is_usable(cl_device_id device) {
  return property<cl_bool>(device, CL_DEVICE_AVAILABLE) == CL_TRUE &&
         property<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_TRUE &&
         property<std::string>(device, CL_DEVICE_VERSION) >= "OpenCL 1.2";
}

DeviceInfo describe_device(cl_device_id device, std::string id) {
  auto* platform = property<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  const auto max_block = property<std::array<std::int64_t, 16>>(device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  DeviceInfo info;
  info.id = std::move(id);
  info.name = property<std::string>(device, CL_DEVICE_NAME);
  info.backend = Backend::opencl;
  info.driver = cat(query<std::string>(api().clGetPlatformInfo, platform, CL_PLATFORM_NAME), ' ',
                    property<std::string>(device, CL_DRIVER_VERSION));
  info.is_gpu = (property<cl_device_type>(device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
  info.has_doubles = property<cl_device_fp_config>(device, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  info.memory_bytes = property<std::int64_t>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.max_allocation_bytes = property<std::int64_t>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.compute_units = property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS);
  info.max_threads_per_block = property<std::int64_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  info.max_shared_bytes = property<std::int64_t>(device, CL_DEVICE_LOCAL_MEM_SIZE);
  info.max_block = {max_block[0], max_block[1], max_block[2]};
  // OpenCL has no query for this, so CUDA's limits hold everywhere.
  info.max_grid = {std::numeric_limits<std::int32_t>::max(), 65535, 65535};
  return info;
}

/// github.com/pocl/pocl/issues/2069. No build option avoids it, and the host's environment is not ours to change.
void refuse_if_miscompiling(cl_device_id device) {
  auto* platform = property<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  const auto version = query<std::string>(api().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  const bool is_affected =
      version.find(" PoCL 7.0") != std::string::npos || version.find(" PoCL 7.1") != std::string::npos;
  if (is_affected && platform::environment("POCL_PREGION_VALUE_REMAT") != "0") {
    detail::fail<DeviceUnavailableError>("open", "PoCL 7.0 and 7.1 give wrong results for some kernels with barriers, ",
                                         "FFTs among them; set POCL_PREGION_VALUE_REMAT=0, or use another version");
  }
}

/// Makes the device's context at its first open, and keeps it.
class Opener {
 public:
  explicit Opener(cl_device_id device) : device_(device) {}

  std::unique_ptr<Device> open(const std::string& id) {
    refuse_if_miscompiling(device_);
    const std::lock_guard lock(mutex_);
    try {
      if (!context_) platform::call_driver([&] { start(); });
    } catch (const Error& error) {
      throw DeviceUnavailableError(cat(error.what(), ": ", id, " did not start"));
    }
    return open_device(context_);
  }

 private:
  void start() {
    const std::array<cl_context_properties, 3> properties = {
        CL_CONTEXT_PLATFORM,
        reinterpret_cast<cl_context_properties>(property<cl_platform_id>(device_, CL_DEVICE_PLATFORM)), 0};
    context_ = std::make_shared<Context>(
        device_, create("open", api().clCreateContext, properties.data(), 1, &device_, nullptr, nullptr));
  }

  cl_device_id device_;
  std::mutex mutex_;
  std::shared_ptr<Context> context_;
};

Discovery discover() {
  if (!api().error.empty()) {
    return {{},
            cat("OpenCL needs its loader and a driver, such as Debian's ocl-icd-libopencl1 and pocl-opencl-icd (",
                api().error, ')')};
  }
  const auto platforms = list<cl_platform_id>(api().clGetPlatformIDs);
  Discovery found;
  for (cl_platform_id platform : platforms) {
    for (cl_device_id device : list<cl_device_id>(api().clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL)) {
      if (!is_usable(device)) continue;
      const std::string id = cat("opencl:", found.devices.size());
      found.devices.push_back({describe_device(device, id), [id, opener = std::make_shared<Opener>(device)](
                                                                const DeviceOptions&) { return opener->open(id); }});
    }
  }
  if (found.devices.empty()) {
    found.missing_reason =
        platforms.empty() ? "the OpenCL loader finds no driver in /etc/OpenCL/vendors: install the GPU maker's, or PoCL"
                          : "no OpenCL driver has a device with OpenCL 1.2 and a compiler: clinfo lists what there is";
  }
  return found;
}

}  // namespace
}  // namespace opencl

Discovery discover_opencl() {
  const platform::KeptVariable drivers("OCL_ICD_FILENAMES");
  const platform::KeptVariable layers("OPENCL_LAYERS");
  Discovery found;
  platform::call_driver([&] { found = opencl::discover(); });
  return found;
}

Candidate adopt_opencl(const NativeDevice& native) {
  using opencl::api;
  if (!api().error.empty()) detail::fail<DeviceUnavailableError>("open", api().error);
  auto* device = reinterpret_cast<cl_device_id>(native.device);
  auto* context = reinterpret_cast<cl_context>(native.context);
  if (device != nullptr) opencl::refuse_if_miscompiling(device);
  if (device == nullptr || context == nullptr || !opencl::is_usable(device) ||
      api().clRetainContext(context) != CL_SUCCESS) {
    detail::fail("open", "the handles are not an OpenCL 1.2 device and its context");
  }
  const auto shared = std::make_shared<opencl::Context>(device, opencl::Owned<cl_context>(context));
  return {opencl::describe_device(device, "opencl"),
          [shared](const DeviceOptions&) { return opencl::open_device(shared); }};
}

}  // namespace tercet::backend
