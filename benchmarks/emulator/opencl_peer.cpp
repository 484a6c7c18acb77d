#include <array>
#include <memory>
#include <stdexcept>

#include "runner.h"
#include "vendor/vendor.h"

// clang-format off
#define TERCET_PEER_ENTRIES(X) \
  TERCET_VENDOR_OPENCL(X) X(clGetPlatformInfo) X(clCreateProgramWithSource) X(clBuildProgram) X(clCreateKernel) \
  X(clSetKernelArg) X(clEnqueueNDRangeKernel)
// clang-format on

namespace tercet::bench {
namespace {

using vendor::check;

/// What it makes, apart from buffers, lasts until the program ends.
struct Peer {
  Peer(const std::string& path, std::string_view platform, std::string_view source) {
    platform::SharedLibrary library({path});
    TERCET_PEER_ENTRIES(TERCET_BIND_ENTRY)
    if (!library.error().empty()) throw std::runtime_error(library.error());
    cl_device_id device = find_device(platform);
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, 0, nullptr);
    const char* text = source.data();
    const std::size_t length = source.size();
    program = clCreateProgramWithSource(context, 1, &text, &length, nullptr);
    check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  }

  cl_device_id find_device(std::string_view wanted) const {
    std::array<cl_platform_id, 16> platforms{};
    check(clGetPlatformIDs(platforms.size(), platforms.data(), nullptr));
    for (cl_platform_id platform : platforms) {
      std::array<char, 256> name{};
      if (platform != nullptr) check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr));
      cl_device_id device = nullptr;
      if (name.data() == wanted && clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr) == 0)
        return device;
    }
    throw std::runtime_error("there is no OpenCL platform named " + std::string(wanted));
  }

  std::shared_ptr<_cl_mem> upload(const std::vector<float>& values) const {
    const std::size_t bytes = values.size() * sizeof(float);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
    check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr));
    return {buffer, clReleaseMemObject};
  }

  TERCET_PEER_ENTRIES(TERCET_DECLARE_ENTRY)
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_program program = nullptr;
};

}  // namespace

Runner opencl_peer(const std::string& library, std::string_view platform, std::string_view source) {
  return [peer = Peer(library, platform, source)](const Job& job, const std::vector<float>& input) -> Prepared {
    const std::size_t side = job.side;
    const std::array buffers = {peer.upload(input), peer.upload(std::vector<float>(side * side))};
    cl_kernel kernel = peer.clCreateKernel(peer.program, job.kernel.c_str(), nullptr);
    for (const cl_uint i : {0, 1}) {
      void* buffer = buffers.at(i).get();
      check(peer.clSetKernelArg(kernel, i, sizeof buffer, &buffer));
    }
    check(peer.clSetKernelArg(kernel, 2, sizeof job.side, &job.side));
    using Size = std::array<std::size_t, 2>;
    const Size items = job.is_square ? Size{side, side} : Size{side * side, 1};
    const Size group = job.is_square ? Size{16, 16} : Size{256, 1};
    return {[=] {
              check(peer.clEnqueueNDRangeKernel(peer.queue, kernel, 2, nullptr, items.data(), group.data(), 0, nullptr,
                                                nullptr));
              check(peer.clFinish(peer.queue));
            },
            [=] {
              std::vector<float> out(side * side);
              check(peer.clEnqueueReadBuffer(peer.queue, buffers[1].get(), CL_TRUE, 0, out.size() * sizeof(float),
                                             out.data(), 0, nullptr, nullptr));
              return out;
            }};
  };
}

}  // namespace tercet::bench
