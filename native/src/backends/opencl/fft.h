#pragma once

#include <memory>

#include "backends/opencl/context.h"

namespace tercet::backend::opencl {

class VkfftPlan : public FftPlan {
 public:
  VkfftPlan(Context& context, const FftProblem& problem);
  ~VkfftPlan() override;

  void execute(cl_command_queue queue, FftDirection direction, const View& input, const View& output);

 private:
  class Application;

  Context& context_;
  bool is_real_;
  std::unique_ptr<Application> application_;
};

}  // namespace tercet::backend::opencl
