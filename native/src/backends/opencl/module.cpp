#include "backends/opencl/module.h"

#include <array>

#include "core/small_vector.h"
#include "core/text.h"
#include "platform/driver_call.h"
#include "tercet/error.h"

namespace tercet::backend::opencl {
namespace {

using compile::Parameter;

class OpenclModule : public Module {
 public:
  OpenclModule(Context& context, compile::Program& program) : context_(context) {
    const char* source = program.code.data();
    const std::size_t length = program.code.size();
    program_ = create("compile", api().clCreateProgramWithSource, context.handle(), 1, &source, &length);

    // PoCL prints a count of warnings. The other devices round division and square roots correctly.
    std::string options = "-cl-std=CL1.2 -w";
    if ((context.property<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !=
        0) {
      options += " -cl-fp32-correctly-rounded-divide-sqrt";
    }
    cl_int status = CL_SUCCESS;
    platform::call_driver(
        [&] { status = api().clBuildProgram(program_.get(), 1, &context.device, options.c_str(), nullptr, nullptr); });
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BINARY) {
      detail::fail<CompileError>(
          "compile", "the OpenCL driver refused the source:\n",
          query<std::string>(api().clGetProgramBuildInfo, program_.get(), context.device, CL_PROGRAM_BUILD_LOG));
    }
    context.check(status, "compile");
    program.code = {};
  }

  std::unique_ptr<Kernel> kernel(const compile::KernelSignature& signature) override {
    return std::make_unique<OpenclKernel>(context_, program_.get(), signature);
  }

  std::unique_ptr<Memory> variable(const std::string&) override { return nullptr; }

 private:
  Context& context_;
  Owned<cl_program> program_;
};

bool is_constant(const Parameter& parameter) {
  return (' ' + parameter.type_name).find(" constant ") != std::string::npos ||
         parameter.type_name.find("__constant ") != std::string::npos;
}

}  // namespace

OpenclKernel::OpenclKernel(Context& context, cl_program program, const compile::KernelSignature& signature)
    : context_(context),
      kernel_(create("load " + signature.name, api().clCreateKernel, program, signature.symbol.c_str())) {
  max_threads =
      query<std::int64_t>(api().clGetKernelWorkGroupInfo, kernel_.get(), context.device, CL_KERNEL_WORK_GROUP_SIZE);
  static_shared_bytes = signature.static_shared_bytes;
}

Owned<cl_mem> OpenclKernel::copy_of(cl_command_queue queue, const View& view) const {
  auto copy = create("launch", api().clCreateBuffer, context_.handle(), CL_MEM_READ_ONLY, view.bytes, nullptr);
  context_.check(
      api().clEnqueueCopyBuffer(queue, buffer_of(view), copy.get(), view.offset, 0, view.bytes, 0, nullptr, nullptr),
      "launch");
  return copy;
}

void OpenclKernel::launch(cl_command_queue queue, const Launch& launch) {
  const auto check = [&](cl_int status) {
    if (status != CL_SUCCESS) context_.check(status, "launch " + signature->name);
  };
  detail::SmallVector<std::int64_t, 24> hidden;
  for (const std::int64_t count : launch.items) hidden.push_back(count);
  std::vector<Owned<cl_mem>> copies;

  const std::lock_guard lock(mutex_);
  cl_uint index = 0;
  for (const Argument& argument : launch.arguments) {
    const Parameter& parameter = signature->parameters[index];
    if (parameter.kind == Parameter::Kind::pointer) {
      cl_mem buffer = buffer_of(argument.view);
      std::int64_t offset = argument.view.offset;
      // The limit on constant memory applies to the whole cl_mem, however small the view.
      if (buffer != nullptr && argument.view.memory->bytes > context_.max_constant_bytes && is_constant(parameter)) {
        buffer = copies.emplace_back(copy_of(queue, argument.view)).get();
        offset = 0;
      }
      hidden.push_back(offset);
      check(api().clSetKernelArg(kernel_.get(), index, sizeof(cl_mem), &buffer));
    } else {
      const std::int64_t size = parameter.kind == Parameter::Kind::local ? argument.view.bytes : parameter.type.size;
      check(api().clSetKernelArg(kernel_.get(), index, size, argument.value));
    }
    ++index;
  }
  check(api().clSetKernelArg(kernel_.get(), index, hidden.size() * sizeof(std::int64_t), hidden.data()));

  std::array<std::size_t, 3> global{};
  std::array<std::size_t, 3> local{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    global[axis] = launch.blocks[axis] * launch.threads[axis];
    local[axis] = launch.threads[axis];
  }
  const cl_uint dimensions = global[2] > 1 ? 3 : 1 + static_cast<cl_uint>(global[1] > 1);
  check(api().clEnqueueNDRangeKernel(queue, kernel_.get(), dimensions, nullptr, global.data(), local.data(), 0, nullptr,
                                     nullptr));
}

std::unique_ptr<Module> load_module(Context& context, compile::Program& program) {
  return std::make_unique<OpenclModule>(context, program);
}

}  // namespace tercet::backend::opencl
