#pragma once

#include "backends/cuda/context.h"
#include "backends/resources.h"

namespace tercet::backend::cuda {

class CudaKernel : public Kernel {
 public:
  CudaKernel(Context& context, CUfunction function, bool is_portable);

  /// The context is current.
  void launch(CUstream stream, const Launch& launch);

 private:
  Context& context_;
  CUfunction function_;
  bool is_portable_;  ///< From OpenCL C, so the work-item counts follow its own parameters.
  std::once_flag large_shared_memory_allowed_;
};

std::unique_ptr<Module> load_module(Context& context, compile::Program& program, compile::Language language);

}  // namespace tercet::backend::cuda
