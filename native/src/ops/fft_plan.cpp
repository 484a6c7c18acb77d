#include "ops/fft_plan.h"

#include <algorithm>

#include "core/checks.h"
#include "core/copy.h"
#include "ops/fft_repack.h"

namespace tercet::detail {
namespace {

using backend::View;

constexpr std::string_view planning = "plan FFT";

bool same_place(const View& a, const View& b) { return overlap(a, b) && a.address() == b.address(); }

std::shared_ptr<PlanAsset> make_plan(DeviceState& device, backend::FftProblem problem, std::int64_t count) {
  Operation operation(planning, device, {});
  problem.batch *= count;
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

void transform(Operation& operation, const std::shared_ptr<PlanAsset>& asset, FftDirection direction, View input,
               const View& output) {
  if (!asset->plan) {
    copy(operation, output, input);
    return;
  }
  backend::FftPlan& plan = *asset->plan;
  const auto is_aligned = [&](const View& view) { return placement(view) % plan.alignment == 0; };
  const bool in_place = same_place(input, output);
  if (!is_aligned(input)) input = duplicate(operation, input);
  View result = in_place ? input : output;
  if (!is_aligned(result)) result = operation.temporary(output.bytes);
  const View work_area = asset->work_area ? operation.use(asset->work_area).view(0, plan.work_bytes) : View{};
  operation.take_turn(asset);
  operation.submit([&](backend::Stream& stream) {
    stream.transform(plan, direction, input, result, work_area);
    if (!is_aligned(output)) stream.copy(output, result);
  });
  operation.end_turns();
}

void make_hermitian(Operation& operation, const View& spectrum, const Element& element,
                    std::vector<std::int64_t> lengths) {
  lengths.insert(lengths.begin(), 3 - lengths.size(), 1);
  const std::int64_t rows = spectrum.bytes / element.size / (lengths[2] / 2 + 1);
  spectrum_kernel(operation, "make_hermitian", element.type)
      .run(operation, Grid::items(rows), spectrum, lengths[0], lengths[1], lengths[2]);
}

/// `count` items of a side, as they lie in the caller's buffer and when packed.
struct Items {
  Items(const FftSide& side, std::int64_t count) : side(side), lengths(side.lengths), strides(side.strides) {
    lengths.insert(lengths.begin(), count);
    strides.insert(strides.begin(), side.item_stride);
  }

  Strided placed(const View& view) const { return {view, side.element.type, strides}; }
  Strided packed(const View& view) const { return {view, side.packed_element.type, dense_strides(lengths)}; }

  const FftSide& side;
  std::vector<std::int64_t> lengths;
  std::vector<std::int64_t> strides;
};

}  // namespace

PlanState::PlanState(DeviceState& device, const FftSpec& spec)
    : FftGeometry(spec),
      spec(spec),
      device_(device.shared_from_this()),
      rest_(rest ? std::make_unique<PlanState>(device, *rest) : nullptr) {
  Operation operation(planning, device, {});
  require_precision(planning, device, spectrum.element.type);
  if (spectrum.packed_count > device.info.max_allocation_bytes / spectrum.element.size) {
    fail<OutOfDeviceMemoryError>(planning, "one transform of ", spec.lengths, " exceeds the largest buffer of ",
                                 device.info.id);
  }
  if (items == 0 || spectrum.packed_count == 0) return;
  // A large batch may only ever be run in chunks, and then needs no plan or work area of its full size.
  const std::int64_t max_eager_bytes = std::min<std::int64_t>(8 << 20, device.pool.capacity() / 16);
  if (items == 1 || items <= max_eager_bytes / (spectrum.packed_count * spectrum.element.size)) {
    plan_for(operation, items);
  }
}

void PlanState::require_open(std::string_view operation) const {
  if (closed_) fail<ClosedError>(operation, "the plan is closed");
}

void PlanState::close() noexcept {
  closed_ = true;
  if (rest_) rest_->close();
  const std::lock_guard lock(mutex_);
  by_count_.clear();
}

std::shared_ptr<PlanAsset> PlanState::plan_for(Operation& operation, std::int64_t count) {
  const std::lock_guard lock(mutex_);
  require_open(operation.name());
  if (const auto found = by_count_.find(count); found != by_count_.end()) return found->second;
  // The whole batch, a pipeline's chunk and its last chunk; other sizes come from changes in free memory.
  constexpr std::size_t max_sizes = 4;
  if (by_count_.size() == max_sizes) by_count_.erase(by_count_.begin());
  return by_count_.emplace(count, make_plan(*device_, problem, count)).first->second;
}

void PlanState::transform_packed(Operation& operation, FftDirection direction, View input, const View& output,
                                 std::int64_t count, FftInput policy, bool owns_input) {
  const std::shared_ptr<PlanAsset> asset = plan_for(operation, count);
  const bool is_forward = direction == FftDirection::forward;
  const bool mends_input = problem.is_real && !is_forward && policy == FftInput::keep;
  const auto transform_rest = [&](const View& from, const View& to) {
    rest_->execute(operation, direction, from, to, count * rest_->items, FftInput::keep);
    return to;
  };

  if (rest_ && !is_forward) {
    input = transform_rest(input, owns_input ? input : operation.temporary(input.bytes));
  } else if (problem.is_padded) {
    if (!same_place(input, output)) copy(operation, output, input);
    input = output;
  } else if (!owns_input &&
             (mends_input || (overlap(input, output) && (problem.is_real || !same_place(input, output))))) {
    input = duplicate(operation, input);
  }
  if (mends_input) make_hermitian(operation, input, spectrum.element, problem.lengths);
  transform(operation, asset, direction, input, output);
  if (rest_ && is_forward) transform_rest(output, output);
}

void PlanState::execute(Operation& operation, FftDirection direction, View input, const View& output,
                        std::int64_t count, FftInput policy) {
  require_open(operation.name());
  const FftSide& from = this->input(direction);
  const FftSide& to = this->output(direction);
  if (count == 0 || to.packed_count == 0) return;
  if (to.overlaps_itself) {
    operation.refuse("the layout of the ", to.name, " overlaps itself, so it can only be read; give each axis a stride",
                     " that steps over all the faster ones");
  }
  const auto packed_room = [&](const FftSide& side) {
    return operation.temporary(checked_product(operation.name(), count, side.packed_count * side.packed_element.size));
  };

  if (!from.is_packed) {
    const Items source(from, count);
    const View packed = packed_room(from);
    repack(operation, source.placed(input), source.packed(packed), source.lengths);
    input = packed;
  }
  View result = output;
  if (!to.is_packed) result = !from.is_packed && !problem.is_real ? input : packed_room(to);
  transform_packed(operation, direction, input, result, count, policy, !from.is_packed);
  if (!to.is_packed) {
    const Items destination(to, count);
    repack(operation, destination.packed(result), destination.placed(output), destination.lengths, scale(direction));
  } else if (scale(direction) != 1) {
    const Strided all = {output, to.element.type, {1}};
    repack(operation, all, all, std::array{count * to.packed_count}, scale(direction));
  }
}

void require_planned_element(std::string_view operation, std::string_view what, const Element& given,
                             const Element& planned) {
  if (given != planned) {
    fail(operation, "the ", what, " holds ", given, " and this plan needs ", planned,
         "; cast it, or plan for its type");
  }
}

View use_planned(Operation& operation, std::string_view what, const AnyBuffer& buffer, const Element& element,
                 const Shape& shape, bool is_free) {
  const View view = operation.use(buffer);
  require_planned_element(operation.name(), what, buffer.element(), element);
  std::span<const std::int64_t> lengths = buffer.shape().lengths();
  if (lengths.size() == 1 || is_free) {
    if (buffer.size() < shape.count()) {
      operation.refuse("the ", what, " has ", buffer.size(), " elements, and ", shape.count(), " are needed");
    }
  } else {
    if (std::ssize(lengths) == shape.rank() + 1 && lengths.front() == 1) lengths = lengths.subspan(1);
    if (!std::ranges::equal(lengths, shape.lengths())) {
      operation.refuse("the ", what, " has shape ", buffer.shape(), " and this plan needs ", shape,
                       "; reshape it, or pass a flat buffer");
    }
  }
  return view.part(0, shape.count() * element.size);
}

}  // namespace tercet::detail
