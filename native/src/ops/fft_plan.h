#pragma once

#include <map>

#include "core/operation.h"
#include "tercet/fft.h"

namespace tercet::detail {

struct PlanAsset : SerialAsset {
  std::shared_ptr<Block> work_area;
  std::unique_ptr<backend::FftPlan> plan;  ///< Null if there is nothing to transform.
};

/// One side of a transform.
struct FftSide {
  const char* name;
  Element element;
  Shape shape;
  std::int64_t per_transform;  ///< Elements.
};

/// Makes the back ends' FFT libraries behave alike: any view, any overlap, any length, and any input to C2R.
class PlanState {
 public:
  PlanState(DeviceState& device, const FftSpec& spec);

  /// Transforms the whole batch or a part of it: as many as the views hold, which is exactly the same number.
  void execute(Operation& operation, FftDirection direction, backend::View input, const backend::View& output,
               FftInput policy);

  const FftSide& input(FftDirection direction) const { return direction == FftDirection::forward ? signal : spectrum; }
  const FftSide& output(FftDirection direction) const { return direction == FftDirection::forward ? spectrum : signal; }

  DeviceState& device() const { return *device_; }
  void require_open(std::string_view operation) const;
  void close() noexcept;

  const FftSpec spec;
  const FftSide signal;
  const FftSide spectrum;

 private:
  backend::View hermitian_copy(Operation& operation, const backend::View& input, std::int64_t batch) const;
  std::shared_ptr<PlanAsset> plan_for(Operation& operation, std::int64_t batch);

  const std::shared_ptr<DeviceState> device_;
  const backend::FftProblem problem_;  ///< Without the axes of length 1.
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<PlanAsset>> by_batch_;
};

}  // namespace tercet::detail
