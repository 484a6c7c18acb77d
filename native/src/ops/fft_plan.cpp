#include "ops/fft_plan.h"

#include <algorithm>

#include "core/checks.h"
#include "core/copy.h"
#include "core/element.h"
#include "ops/built_in.h"

namespace tercet::detail {
namespace {

constexpr std::string_view planning = "plan FFT";

const FftSpec& checked(const FftSpec& spec) {
  if (spec.lengths.rank() > 3 || spec.lengths.count() == 0) {
    fail(planning, "the lengths ", spec.lengths, " must be 1 to 3 numbers, each at least 1; give a batch separately");
  }
  if (spec.batch_count < 0) fail(planning, "the batch ", spec.batch_count, " is negative");
  return spec;
}

FftSide side_of(const FftSpec& spec, bool is_spectrum) {
  const ElementType complex = spec.precision == Precision::single ? ElementType::complex64 : ElementType::complex128;
  const Element element = element_of(spec.is_real && !is_spectrum ? component_of(complex) : complex);
  std::vector<std::int64_t> lengths(spec.lengths.lengths().begin(), spec.lengths.lengths().end());
  if (spec.is_real && is_spectrum) lengths.back() = lengths.back() / 2 + 1;
  const std::int64_t per_transform = Shape(lengths).count();
  if (spec.batch_count != 1) lengths.insert(lengths.begin(), spec.batch_count);
  const Shape shape(lengths);
  checked_bytes(planning, element, std::max(shape.count(), per_transform));
  return {is_spectrum ? "spectrum" : "signal", element, shape, per_transform};
}

/// A real transform whose last axis has length 1 becomes a complex one, with a conversion before or after it.
backend::FftProblem problem_of(const FftSpec& spec) {
  backend::FftProblem problem{spec.precision, spec.is_real && spec.lengths.lengths().back() > 1, {}, spec.batch_count};
  std::ranges::copy_if(spec.lengths.lengths(), std::back_inserter(problem.lengths),
                       [](std::int64_t n) { return n > 1; });
  return problem;
}

std::shared_ptr<PlanAsset> make_plan(DeviceState& device, backend::FftProblem problem, std::int64_t batch) {
  Operation operation(planning, device, {});
  problem.batch = batch;
  auto asset = std::make_unique<PlanAsset>();
  if (!problem.lengths.empty()) {
    asset->plan = device.with_room([&] { return device.backend().plan_fft(problem); });
    if (asset->plan->work_bytes > 0) {
      asset->work_area = operation.allocate(asset->plan->work_bytes);
      operation.publish(*asset->work_area);
    }
  }
  return device.assets.adopt(std::move(asset));
}

BuiltIn spectrum_kernel(const Operation& operation, std::string_view name, const FftSide& spectrum) {
  const ElementType real = component_of(spectrum.element.type);
  return {operation, "spectrum.cl", name, variant_of(real),
          [real](CompileOptions& options) { options.define("REAL", kernel_type_name(real)); }};
}

void transform(Operation& operation, const PlanAsset& asset, FftDirection direction, backend::View input,
               const backend::View& output) {
  if (!asset.plan) {
    copy(operation, output, input);
    return;
  }
  const auto is_aligned = [&](const backend::View& view) { return placement(view) % asset.plan->alignment == 0; };
  if (!is_aligned(input)) input = duplicate(operation, input);
  const backend::View result = is_aligned(output) ? output : operation.temporary(output.bytes);
  const backend::View work_area =
      asset.work_area ? operation.use(asset.work_area).view(0, asset.plan->work_bytes) : backend::View{};
  operation.submit([&](backend::Stream& stream) {
    stream.transform(*asset.plan, direction, input, result, work_area);
    if (!is_aligned(output)) stream.copy(output, result);
  });
}

}  // namespace

PlanState::PlanState(DeviceState& device, const FftSpec& spec)
    : spec(checked(spec)),
      signal(side_of(spec, false)),
      spectrum(side_of(spec, true)),
      device_(device.shared_from_this()),
      problem_(problem_of(spec)) {
  Operation operation(planning, device, {});
  require_precision(planning, device, spectrum.element.type);
  if (spectrum.per_transform > device.info.max_allocation_bytes / spectrum.element.size) {
    fail<OutOfDeviceMemoryError>(planning, "one transform of ", spec.lengths, " exceeds the largest buffer of ",
                                 device.info.id);
  }
  // A large batch may only ever be run in chunks, and then needs no plan or work area of its full size.
  constexpr std::int64_t max_eager_bytes = 8 << 20;
  const std::int64_t bytes = spectrum.shape.count() * spectrum.element.size;
  if (spec.batch_count == 1 || (bytes > 0 && bytes <= std::min(max_eager_bytes, device.pool.capacity() / 16))) {
    plan_for(operation, spec.batch_count);
  }
}

void PlanState::require_open(std::string_view operation) const {
  if (closed_) fail<ClosedError>(operation, "the plan is closed");
}

void PlanState::close() noexcept {
  closed_ = true;
  const std::lock_guard lock(mutex_);
  by_batch_.clear();
}

std::shared_ptr<PlanAsset> PlanState::plan_for(Operation& operation, std::int64_t batch) {
  const std::lock_guard lock(mutex_);
  require_open(operation.name());
  if (const auto found = by_batch_.find(batch); found != by_batch_.end()) return found->second;
  // The whole batch, a pipeline's chunk and its last chunk; other sizes come from changes in free memory.
  constexpr std::size_t max_sizes = 4;
  if (by_batch_.size() == max_sizes) by_batch_.erase(by_batch_.begin());
  return by_batch_.emplace(batch, make_plan(*device_, problem_, batch)).first->second;
}

backend::View PlanState::hermitian_copy(Operation& operation, const backend::View& input, std::int64_t batch) const {
  std::vector<std::int64_t> lengths = problem_.lengths;
  lengths.insert(lengths.begin(), 3 - lengths.size(), 1);
  const backend::View result = duplicate(operation, input);
  spectrum_kernel(operation, "make_hermitian", spectrum)
      .run(operation, Grid::items(batch * lengths[0] * lengths[1]), input, result, lengths[0], lengths[1], lengths[2]);
  return result;
}

void PlanState::execute(Operation& operation, FftDirection direction, backend::View input, const backend::View& output,
                        FftInput policy) {
  require_open(operation.name());
  const FftSide& side = this->input(direction);
  const std::int64_t batch = input.bytes / (side.per_transform * side.element.size);
  if (batch == 0) return;
  const std::shared_ptr<PlanAsset> held = plan_for(operation, batch);
  operation.take_turn(held);
  const bool is_forward = direction == FftDirection::forward;

  if (spec.is_real && !problem_.is_real) {
    const backend::View complex = operation.temporary(std::max(input.bytes, output.bytes));
    const Grid grid = Grid::items(batch * spectrum.per_transform);
    if (is_forward) spectrum_kernel(operation, "to_complex", spectrum).run(operation, grid, input, complex);
    transform(operation, *held, direction, is_forward ? complex : input, is_forward ? output : complex);
    if (!is_forward) spectrum_kernel(operation, "to_real", spectrum).run(operation, grid, complex, output);
    return;
  }
  if (spec.is_real && !is_forward && policy == FftInput::keep) {
    input = hermitian_copy(operation, input, batch);
  } else if (overlap(input, output) && (spec.is_real || input.address() != output.address())) {
    input = duplicate(operation, input);
  }
  transform(operation, *held, direction, input, output);
}

}  // namespace tercet::detail
