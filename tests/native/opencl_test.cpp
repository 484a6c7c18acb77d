#include "support/suite.h"
#include "vendor/vendor.h"

namespace tercet::testing {
namespace {

using vendor::check;
using vendor::opencl;

class Opencl : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(, Opencl, ::testing::Values("opencl"), device_label);

template <class Handle>
std::uintptr_t number(Handle handle) {
  return reinterpret_cast<std::uintptr_t>(handle);
}

TEST_P(Opencl, TheCallersContextBufferAndQueueAreUsedAndNotOwned) {
  auto* device = reinterpret_cast<cl_device_id>(gpu().native_handle().device);
  Ints values = {1, 2, 3, 4};
  cl_context context = opencl().clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = opencl().clCreateCommandQueue(context, device, 0, nullptr);
  cl_mem memory = opencl().clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, values.data(), nullptr);
  EXPECT_REFUSED("another context", gpu().wrap<int>({number(memory)}, 4));
  EXPECT_REFUSED("another context", gpu().wrap_stream(number(queue)));

  const Device guest = Device::open_opencl({number(device), number(context)});
  EXPECT_REFUSED("leave the cl_mem", guest.wrap<int>({number(memory), 4}, 4));
  guest.load(data_path("kernels/basics.cl"))
      .launch(guest.wrap_stream(number(queue)), "twice", Grid::items(3), guest.wrap<int>({number(memory), 4}, 3));
  guest.close();

  check(opencl().clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, 16, values.data(), 0, nullptr, nullptr));
  EXPECT_EQ(values, (Ints{1, 4, 6, 8}));
  EXPECT_EQ(opencl().clReleaseMemObject(memory), CL_SUCCESS);
  EXPECT_EQ(opencl().clReleaseCommandQueue(queue), CL_SUCCESS);
  EXPECT_EQ(opencl().clReleaseContext(context), CL_SUCCESS);
}

}  // namespace
}  // namespace tercet::testing
