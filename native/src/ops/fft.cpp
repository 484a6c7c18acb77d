#include "tercet/fft.h"

#include <algorithm>

#include "core/pipeline_state.h"
#include "ops/fft_plan.h"

namespace tercet {
namespace {

using detail::Access;
using detail::FftSide;
using detail::Operation;
using detail::PlanState;

std::string_view name_of(FftDirection direction) {
  return direction == FftDirection::forward ? "forward FFT" : "inverse FFT";
}

void require_element(std::string_view operation, const FftSide& side, const Element& element) {
  if (element != side.element) {
    detail::fail(operation, "the ", side.name, " holds ", element, " and this plan needs ", side.element,
                 "; cast it, or plan for its type");
  }
}

backend::View use_side(Operation& operation, const FftSide& side, const AnyBuffer& buffer) {
  const backend::View view = operation.use(buffer);
  require_element(operation.name(), side, buffer.element());
  std::span<const std::int64_t> lengths = buffer.shape().lengths();
  if (lengths.size() == 1) {
    if (buffer.size() < side.shape.count()) {
      operation.refuse("the ", side.name, " has ", buffer.size(), " elements, and ", side.shape.count(), " are needed");
    }
  } else {
    if (std::ssize(lengths) == side.shape.rank() + 1 && lengths.front() == 1) lengths = lengths.subspan(1);
    if (!std::ranges::equal(lengths, side.shape.lengths())) {
      operation.refuse("the ", side.name, " has shape ", buffer.shape(), " and this plan needs ", side.shape,
                       "; reshape it, or pass a flat buffer");
    }
  }
  return view.part(0, side.shape.count() * side.element.size);
}

void run(PlanState& plan, FftDirection direction, const AnyBuffer& input, const AnyBuffer& output, FftInput policy,
         const Stream& stream) {
  Operation operation(name_of(direction), plan.device(), stream);
  const backend::View source = use_side(operation, plan.input(direction), input);
  plan.execute(operation, direction, source, use_side(operation, plan.output(direction), output), policy);
}

}  // namespace

FftPlan Device::plan_fft(const FftSpec& spec) const {
  return Access::make<FftPlan>(std::make_shared<PlanState>(Access::state(*this), spec));
}

const FftSpec& FftPlan::spec() const { return Access::state(*this).spec; }

Shape FftPlan::signal_shape() const { return Access::state(*this).signal.shape; }

Shape FftPlan::spectrum_shape() const { return Access::state(*this).spectrum.shape; }

void FftPlan::forward(const AnyBuffer& signal, const AnyBuffer& spectrum, const Stream& stream) const {
  tercet::run(Access::state(*this), FftDirection::forward, signal, spectrum, FftInput::keep, stream);
}

void FftPlan::inverse(const AnyBuffer& spectrum, const AnyBuffer& signal, const Stream& stream) const {
  inverse(spectrum, signal, FftInput::keep, stream);
}

void FftPlan::inverse(const AnyBuffer& spectrum, const AnyBuffer& signal, FftInput input, const Stream& stream) const {
  tercet::run(Access::state(*this), FftDirection::inverse, spectrum, signal, input, stream);
}

Pipeline FftPlan::pipeline(FftDirection direction, const Element& input, const Element& output) const {
  PlanState& plan = Access::state(*this);
  const std::string_view name = name_of(direction);
  plan.require_open(name);
  require_element(name, plan.input(direction), input);
  require_element(name, plan.output(direction), output);

  const auto steps = [state = state_, direction](const Chunk& chunk) {
    Operation operation(name_of(direction), state->device(), chunk.stream);
    const backend::View source = operation.use(chunk.input);
    state->execute(operation, direction, source, operation.use(chunk.output), FftInput::keep);
  };
  const PipelineSpec spec{input, output, plan.input(direction).per_transform, plan.output(direction).per_transform};
  return Access::make<Pipeline>(std::make_shared<detail::PipelineState>(
      name, Access::make<Device>(plan.device().shared_from_this()), spec, steps, plan.spec.batch_count));
}

void FftPlan::close() const noexcept { Access::close(*this); }

}  // namespace tercet
