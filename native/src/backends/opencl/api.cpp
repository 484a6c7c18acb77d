#include "backends/opencl/api.h"

#include "core/text.h"
#include "tercet/error.h"

namespace tercet::backend::opencl {

Api::Api() {
  platform::SharedLibrary library({"libOpenCL.so.1"});
  TERCET_OPENCL_ENTRIES(TERCET_BIND_ENTRY)
  error = library.error();
}

std::string describe(cl_int status) {
#define TERCET_NAME(code) \
  case code:              \
    return detail::cat(#code " (", status, ')');
  switch (status) {
    TERCET_NAME(CL_DEVICE_NOT_AVAILABLE)
    TERCET_NAME(CL_COMPILER_NOT_AVAILABLE)
    TERCET_NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    TERCET_NAME(CL_OUT_OF_RESOURCES)
    TERCET_NAME(CL_OUT_OF_HOST_MEMORY)
    TERCET_NAME(CL_PROFILING_INFO_NOT_AVAILABLE)
    TERCET_NAME(CL_BUILD_PROGRAM_FAILURE)
    TERCET_NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    TERCET_NAME(CL_INVALID_VALUE)
    TERCET_NAME(CL_INVALID_DEVICE)
    TERCET_NAME(CL_INVALID_CONTEXT)
    TERCET_NAME(CL_INVALID_COMMAND_QUEUE)
    TERCET_NAME(CL_INVALID_MEM_OBJECT)
    TERCET_NAME(CL_INVALID_KERNEL_NAME)
    TERCET_NAME(CL_INVALID_ARG_SIZE)
    TERCET_NAME(CL_INVALID_KERNEL_ARGS)
    TERCET_NAME(CL_INVALID_WORK_GROUP_SIZE)
    TERCET_NAME(CL_INVALID_BUFFER_SIZE)
    TERCET_NAME(CL_INVALID_GLOBAL_WORK_SIZE)
    default:
      return detail::cat("OpenCL error ", status);
  }
#undef TERCET_NAME
}

void raise(cl_int status, std::string_view operation) {
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    detail::fail<OutOfDeviceMemoryError>(operation, describe(status), "; close buffers that are no longer needed");
  }
  detail::fail<Error>(operation, describe(status));
}

}  // namespace tercet::backend::opencl
