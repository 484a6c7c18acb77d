#include <memory>

#include "plain.h"
#include "timed.h"
#include "vendor/vendor.h"

namespace tercet::bench::plain {
namespace {

using vendor::check;
using vendor::opencl;

cl_device_id first_gpu() {
  std::vector<cl_platform_id> platforms(16);
  cl_uint count = 0;
  required(opencl).clGetPlatformIDs(platforms.size(), platforms.data(), &count);
  platforms.resize(std::min<std::size_t>(count, platforms.size()));
  for (cl_platform_id platform : platforms) {
    cl_device_id device = nullptr;
    if (opencl().clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS) return device;
  }
  throw Unavailable("no OpenCL driver has a GPU");
}

template <class Enqueue>
Round copy(std::int64_t bytes, Enqueue vendor::Opencl::* enqueue) {
  cl_device_id device = first_gpu();
  cl_int status = CL_SUCCESS;
  const std::shared_ptr<_cl_context> context(opencl().clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status),
                                             opencl().clReleaseContext);
  check(status);
  const std::shared_ptr<_cl_command_queue> queue(opencl().clCreateCommandQueue(context.get(), device, 0, &status),
                                                 opencl().clReleaseCommandQueue);
  check(status);
  const std::shared_ptr<_cl_mem> buffer(
      opencl().clCreateBuffer(context.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status), opencl().clReleaseMemObject);
  check(status);
  const auto host = std::make_shared<std::vector<char>>(bytes, 1);
  // A buffer that was never written need not be on the GPU.
  check(opencl().clEnqueueWriteBuffer(queue.get(), buffer.get(), CL_TRUE, 0, bytes, host->data(), 0, nullptr, nullptr));
  return timed(
      [=] {
        check((opencl().*enqueue)(queue.get(), buffer.get(), CL_TRUE, 0, bytes, host->data(), 0, nullptr, nullptr));
      },
      [=] { check(opencl().clFinish(queue.get())); });
}

}  // namespace

Round opencl_upload(std::int64_t bytes) { return copy(bytes, &vendor::Opencl::clEnqueueWriteBuffer); }

Round opencl_download(std::int64_t bytes) { return copy(bytes, &vendor::Opencl::clEnqueueReadBuffer); }

}  // namespace tercet::bench::plain
