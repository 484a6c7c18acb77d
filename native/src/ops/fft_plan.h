#pragma once

#include <map>

#include "core/operation.h"
#include "ops/fft_geometry.h"

namespace tercet::detail {

struct PlanAsset : SerialAsset {
  std::shared_ptr<Block> work_area;
  std::unique_ptr<backend::FftPlan> plan;  ///< Null if there is nothing to transform.
};

/// Makes the back ends' FFT libraries behave alike: any view, overlap, layout and length, and any input to C2R.
class PlanState : public FftGeometry {
 public:
  PlanState(DeviceState& device, const FftSpec& spec);

  /// Transforms `count` items, which need not be as many as the spec has.
  void execute(Operation& operation, FftDirection direction, backend::View input, const backend::View& output,
               std::int64_t count, FftInput policy);

  DeviceState& device() const { return *device_; }
  void require_open(std::string_view operation) const;
  void close() noexcept;

  const FftSpec spec;

 private:
  void transform_packed(Operation& operation, FftDirection direction, backend::View input, const backend::View& output,
                        std::int64_t count, FftInput policy, bool owns_input);
  std::shared_ptr<PlanAsset> plan_for(Operation& operation, std::int64_t count);

  const std::shared_ptr<DeviceState> device_;
  const std::unique_ptr<PlanState> rest_;
  std::atomic<bool> closed_ = false;
  std::mutex mutex_;
  std::map<std::int64_t, std::shared_ptr<PlanAsset>> by_count_;
};

void require_planned_element(std::string_view operation, std::string_view what, const Element& given,
                             const Element& planned);

/// The part of a buffer that a plan takes: a flat buffer may be longer, and a shaped one must match unless `is_free`.
backend::View use_planned(Operation& operation, std::string_view what, const AnyBuffer& buffer, const Element& element,
                          const Shape& shape, bool is_free = false);

}  // namespace tercet::detail
