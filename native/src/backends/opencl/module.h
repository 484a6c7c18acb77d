#pragma once

#include <mutex>

#include "backends/opencl/context.h"

namespace tercet::backend::opencl {

class OpenclKernel : public Kernel {
 public:
  OpenclKernel(Context& context, cl_program program, const compile::KernelSignature& signature);

  void launch(cl_command_queue queue, const Launch& launch);

 private:
  Owned<cl_mem> copy_of(cl_command_queue queue, const View& view) const;

  Context& context_;
  Owned<cl_kernel> kernel_;
  std::mutex mutex_;  ///< The driver's kernel holds its arguments from the first one until the enqueue.
};

std::unique_ptr<Module> load_module(Context& context, compile::Program& program);

}  // namespace tercet::backend::opencl
