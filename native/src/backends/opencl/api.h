#pragma once

#include <CL/cl.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "platform/shared_library.h"

#define TERCET_OPENCL_ENTRIES(X)  \
  X(clGetPlatformIDs)             \
  X(clGetPlatformInfo)            \
  X(clGetDeviceIDs)               \
  X(clGetDeviceInfo)              \
  X(clCreateContext)              \
  X(clRetainContext)              \
  X(clReleaseContext)             \
  X(clCreateCommandQueue)         \
  X(clRetainCommandQueue)         \
  X(clReleaseCommandQueue)        \
  X(clGetCommandQueueInfo)        \
  X(clCreateBuffer)               \
  X(clCreateSubBuffer)            \
  X(clRetainMemObject)            \
  X(clReleaseMemObject)           \
  X(clGetMemObjectInfo)           \
  X(clCreateProgramWithSource)    \
  X(clCreateProgramWithBinary)    \
  X(clBuildProgram)               \
  X(clGetProgramInfo)             \
  X(clGetProgramBuildInfo)        \
  X(clReleaseProgram)             \
  X(clCreateKernel)               \
  X(clReleaseKernel)              \
  X(clSetKernelArg)               \
  X(clGetKernelWorkGroupInfo)     \
  X(clEnqueueNDRangeKernel)       \
  X(clEnqueueReadBuffer)          \
  X(clEnqueueWriteBuffer)         \
  X(clEnqueueCopyBuffer)          \
  X(clEnqueueCopyBufferRect)      \
  X(clEnqueueFillBuffer)          \
  X(clEnqueueMapBuffer)           \
  X(clEnqueueUnmapMemObject)      \
  X(clEnqueueMigrateMemObjects)   \
  X(clEnqueueMarkerWithWaitList)  \
  X(clEnqueueBarrierWithWaitList) \
  X(clFlush)                      \
  X(clFinish)                     \
  X(clWaitForEvents)              \
  X(clGetEventInfo)               \
  X(clGetEventProfilingInfo)      \
  X(clReleaseEvent)

namespace tercet::backend::opencl {

/// The ICD loader's entry points.
struct Api {
  Api();

  TERCET_OPENCL_ENTRIES(TERCET_DECLARE_ENTRY)

  std::string error;  ///< Why it cannot be used.
};

inline const Api& api() {
  static const Api& loaded = *new Api;  // Threads may outlive static destructors.
  return loaded;
}

/// "CL_INVALID_VALUE (-30)".
std::string describe(cl_int status);

/// Throws OutOfDeviceMemoryError or Error.
[[noreturn]] void raise(cl_int status, std::string_view operation);

inline void check(cl_int status, std::string_view operation) {
  if (status != CL_SUCCESS) raise(status, operation);
}

struct Release {
  void operator()(cl_context context) const { api().clReleaseContext(context); }
  void operator()(cl_command_queue queue) const { api().clReleaseCommandQueue(queue); }
  void operator()(cl_mem memory) const { api().clReleaseMemObject(memory); }
  void operator()(cl_program program) const { api().clReleaseProgram(program); }
  void operator()(cl_kernel kernel) const { api().clReleaseKernel(kernel); }
  void operator()(cl_event event) const { api().clReleaseEvent(event); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// Calls a function that makes a handle and gives its status last.
template <class Function, class... Arguments>
auto create(std::string_view operation, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto* handle = function(arguments..., &status);
  check(status, operation);
  return Owned<decltype(handle)>(handle);
}

/// Calls a clGet...Info function. What the driver will not tell is zero, or empty.
template <class T, class Function, class... Subject>
T query(Function function, Subject... subject) {
  T value{};
  if constexpr (std::is_same_v<T, std::string>) {
    std::size_t size = 0;
    if (function(subject..., 0, nullptr, &size) != CL_SUCCESS) return value;
    value.resize(size + 1);
    function(subject..., size, value.data(), nullptr);
    value.resize(value.find('\0'));
  } else {
    function(subject..., sizeof(T), &value, nullptr);  // NOLINT(bugprone-sizeof-expression): T may be a handle
  }
  return value;
}

}  // namespace tercet::backend::opencl
