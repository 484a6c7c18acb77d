#pragma once

#include <memory>

#include "backends/resources.h"

namespace tercet::emulator {

class FftPlan : public backend::FftPlan {
 public:
  virtual void run(FftDirection direction, void* input, void* output) const = 0;

  bool is_real = false;
  std::int64_t signal_bytes = 0;
  std::int64_t spectrum_bytes = 0;
};

std::unique_ptr<FftPlan> plan_fft(const backend::FftProblem& problem);

}  // namespace tercet::emulator
