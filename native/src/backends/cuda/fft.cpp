#include "backends/cuda/fft.h"

#include <cufftXt.h>

#include <algorithm>

#include "backends/cuda/toolkit_library.h"
#include "core/text.h"
#include "tercet/error.h"

#define TERCET_CUFFT_ENTRIES(X) \
  X(cufftCreate)                \
  X(cufftDestroy)               \
  X(cufftSetAutoAllocation)     \
  X(cufftMakePlanMany64)        \
  X(cufftSetWorkArea)           \
  X(cufftSetStream)             \
  X(cufftXtExec)

namespace tercet::backend::cuda {
namespace {

struct Cufft {
  Cufft() {
    platform::SharedLibrary library = cufft_library.load();
    TERCET_CUFFT_ENTRIES(TERCET_BIND_ENTRY)
    cufft_library.require(library);
  }

  TERCET_CUFFT_ENTRIES(TERCET_DECLARE_ENTRY)
};

const Cufft& cufft() {
  static const Cufft loaded;
  return loaded;
}

}  // namespace

class CufftPlan::Handle {
 public:
  explicit Handle(Context& context) : context_(context) { check(cufft().cufftCreate(&plan_), "plan FFT"); }

  ~Handle() {
    const Current current(context_);
    cufft().cufftDestroy(plan_);
  }

  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  /// Returns the size of the work area.
  std::int64_t plan(const FftProblem& problem, cufftType type) {
    std::vector<long long> lengths(problem.lengths.begin(), problem.lengths.end());
    std::size_t work_bytes = 0;
    check(cufft().cufftSetAutoAllocation(plan_, 0), "plan FFT");
    check(cufft().cufftMakePlanMany64(plan_, static_cast<int>(lengths.size()), lengths.data(), nullptr, 1, 0, nullptr,
                                      1, 0, type, problem.batch, &work_bytes),
          "plan FFT");
    return static_cast<std::int64_t>(work_bytes);
  }

  void execute(CUstream stream, FftDirection direction, const View& input, const View& output, const View& work_area) {
    const auto pointer = [](const View& view) { return reinterpret_cast<void*>(view.address()); };
    if (work_area.address() != work_area_) check(cufft().cufftSetWorkArea(plan_, pointer(work_area)), "FFT");
    work_area_ = work_area.address();
    check(cufft().cufftSetStream(plan_, stream), "FFT");
    check(cufft().cufftXtExec(plan_, pointer(input), pointer(output),
                              direction == FftDirection::forward ? CUFFT_FORWARD : CUFFT_INVERSE),
          "FFT");
  }

 private:
  void check(cufftResult result, std::string_view operation) {
    if (result == CUFFT_SUCCESS) return;
    context_.raise_fault();
    if (result == CUFFT_ALLOC_FAILED) context_.check(CUDA_ERROR_OUT_OF_MEMORY, operation);
    detail::fail<Error>(operation, "cuFFT failed with error ", static_cast<int>(result),
                        result == CUFFT_INVALID_SIZE ? ": it does not take this size" : "");
  }

  Context& context_;
  cufftHandle plan_ = 0;
  std::uintptr_t work_area_ = 0;
};

CufftPlan::CufftPlan(Context& context, const FftProblem& problem) {
  const Current current(context);
  const bool single = problem.precision == Precision::single;
  alignment = single ? 8 : 16;  // Even real data must be aligned to the complex type.
  forward_ = std::make_unique<Handle>(context);
  if (!problem.is_real) {
    work_bytes = forward_->plan(problem, single ? CUFFT_C2C : CUFFT_Z2Z);
    return;
  }
  inverse_ = std::make_unique<Handle>(context);
  work_bytes = std::max(forward_->plan(problem, single ? CUFFT_R2C : CUFFT_D2Z),
                        inverse_->plan(problem, single ? CUFFT_C2R : CUFFT_Z2D));
}

CufftPlan::~CufftPlan() = default;

void CufftPlan::execute(CUstream stream, FftDirection direction, const View& input, const View& output,
                        const View& work_area) {
  (direction == FftDirection::inverse && inverse_ ? inverse_ : forward_)
      ->execute(stream, direction, input, output, work_area);
}

}  // namespace tercet::backend::cuda
