#include <algorithm>

#include "core/checks.h"
#include "core/copy.h"
#include "core/pipeline_state.h"

namespace tercet {
namespace detail {
namespace {

constexpr std::int64_t depth = 4;
constexpr std::int64_t preferred_chunk_bytes = 8 << 20;

/// All the chunks in flight, and as much again for the steps' own temporaries, fit in the memory that is free.
std::int64_t pick_items_per_chunk(DeviceState& device, std::int64_t item_bytes) {
  const std::int64_t room = (device.pool.capacity() - device.pool.usage().in_use_bytes) / (4 * depth);
  return std::max<std::int64_t>(std::min(preferred_chunk_bytes, room) / item_bytes, 1);
}

AnyBuffer items_of(const AnyBuffer& buffer, std::int64_t items, std::int64_t per_item) {
  return buffer.cast_at(0, buffer.element(), per_item == 1 ? Shape(items) : Shape{items, per_item});
}

}  // namespace

PipelineState::PipelineState(std::string_view name, Device device, const PipelineSpec& spec, Steps own_steps,
                             std::optional<std::int64_t> items)
    : name_(name),
      device_(std::move(device)),
      spec_(spec),
      own_steps_(std::move(own_steps)),
      fixed_items_(items),
      input_item_bytes_(checked_bytes(name, spec.input, spec.input_per_item)),
      output_item_bytes_(checked_bytes(name, spec.output, spec.output_per_item)) {
  if (spec.input_per_item < 1 || spec.output_per_item < 1) fail(name, "an item needs at least one element each way");
  if (spec.items_per_chunk < 0) fail(name, "the chunk size ", spec.items_per_chunk, " is negative");
  DeviceState& state = Access::state(device_);
  const Visit visit(name, state);
  downloads_.emplace(state, state.assets.adopt(std::make_unique<PipelineDownloads>()));
}

void PipelineState::start(HostInput input, HostOutput output) {
  require_elements(name_, input, spec_.input);
  require_elements(name_, output, spec_.output);
  const std::int64_t items = fixed_items_.value_or(input.bytes / input_item_bytes_);
  if (fixed_items_ ? input.bytes / input_item_bytes_ < items : input.bytes % input_item_bytes_ != 0) {
    fail(name_, "the input has ", input.bytes / spec_.input.size, " elements, which are not ",
         fixed_items_ ? cat(items) : "whole", " items of ", spec_.input_per_item);
  }
  if (output.bytes / output_item_bytes_ < items) {
    fail(name_, "the output has ", output.bytes / spec_.output.size, " elements, too few for ", items, " items of ",
         spec_.output_per_item);
  }
  // Chunk k is written only after chunks 0 to k have been read, which is safe while the output does not run ahead.
  const bool comparable = input.movable == output.movable;
  const auto from = reinterpret_cast<std::intptr_t>(input.data) + input.offset;
  const auto to = reinterpret_cast<std::intptr_t>(output.data) + output.offset;
  if (comparable && from < to + items * output_item_bytes_ && to < from + items * input_item_bytes_ &&
      (to > from || output_item_bytes_ > input_item_bytes_)) {
    fail(name_, "the output would overwrite input that has not been read; use a separate array");
  }

  DeviceState& state = Access::state(device_);
  items_per_chunk_ = spec_.items_per_chunk > 0
                         ? spec_.items_per_chunk
                         : pick_items_per_chunk(state, std::max(input_item_bytes_, output_item_bytes_));
  items_per_chunk_ = std::clamp<std::int64_t>(items, 1, items_per_chunk_);
  chunks_ = divide_up(items, items_per_chunk_);

  // One chunk has nothing to overlap with, and would take less time than making streams does.
  for (Stream* stream : {&upload_stream_, &compute_stream_, &download_stream_}) {
    *stream = chunks_ > 1 ? device_.create_stream() : device_.default_stream();
  }
  // What the steps use may have been prepared on the default stream.
  order(device_.default_stream(), compute_stream_);

  for (std::int64_t i = 0; i < std::min(chunks_, depth); ++i) {
    buffers_.push_back(
        {device_.allocate_uninitialized(spec_.input, items_per_chunk_ * spec_.input_per_item, upload_stream_),
         device_.allocate_uninitialized(spec_.output, items_per_chunk_ * spec_.output_per_item, compute_stream_)});
  }
  input_bytes_ = input.bytes;
  output_bytes_ = output.bytes;
  items_total_ = items;
}

Chunk PipelineState::chunk(std::int64_t number) const {
  const Buffers& buffers = buffers_[number % depth];
  const std::int64_t first = number * items_per_chunk_;
  const std::int64_t items = std::min(items_per_chunk_, items_total_ - first);
  return {items_of(buffers.input, items, spec_.input_per_item), items_of(buffers.output, items, spec_.output_per_item),
          compute_stream_, first, items};
}

void PipelineState::order(const Stream& earlier, const Stream& later) const {
  if (chunks_ <= 1) return;
  Operation first(name_, Access::state(device_), earlier);
  std::shared_ptr<backend::Event> event;
  first.submit([&](backend::Stream& stream) { event = stream.record(backend::EventUse::ordering); });
  Operation(name_, first.device(), later).submit([&](backend::Stream& stream) { stream.wait(event); });
}

std::optional<Chunk> PipelineState::advance(HostInput input, HostOutput output) {
  DeviceState& state = Access::state(device_);
  const Visit visit(name_, state);
  const auto downloads = downloads_->get(name_, "pipeline");

  if (downloading_ < handed_out_) {
    order(compute_stream_, download_stream_);
    Operation operation(name_, state, download_stream_);
    downloads->started.emplace_back(operation, operation.use(chunk(downloading_++).output),
                                    HostLayout{.run_bytes = output.bytes});
  }
  // The next chunk takes the buffers of the oldest; after the last, all are drained.
  while (finished_ < downloading_ && (downloading_ - finished_ == depth || handed_out_ == chunks_)) {
    const Chunk oldest = chunk(finished_);
    Operation operation(name_, state, download_stream_);
    operation.use(oldest.output);
    downloads->started.front().finish(
        operation, output.part(oldest.first_item * output_item_bytes_, oldest.items * output_item_bytes_));
    downloads->started.pop_front();
    Operation(name_, state, compute_stream_).queue().stream().raise_fault();
    ++finished_;
    items_done_ += oldest.items;
  }
  if (handed_out_ == chunks_) return std::nullopt;

  Chunk result = chunk(handed_out_++);
  Operation uploading(name_, state, upload_stream_);
  upload(uploading, uploading.use(result.input),
         input.part(result.first_item * input_item_bytes_, result.items * input_item_bytes_),
         {.run_bytes = input.bytes});
  order(upload_stream_, compute_stream_);
  if (own_steps_) own_steps_(result);
  return result;
}

std::optional<Chunk> PipelineState::next(HostInput input, HostOutput output) {
  const std::lock_guard lock(mutex_);
  if (closed_) fail<ClosedError>(name_, "the pipeline has ended; make a new one for each run");
  if (input_bytes_ >= 0 && (input.bytes != input_bytes_ || output.bytes != output_bytes_)) {
    fail(name_, "the arrays are not those that the run began with");
  }
  try {
    if (input_bytes_ < 0) start(input, output);
    std::optional<Chunk> result = advance(input, output);
    if (!result) release();
    return result;
  } catch (...) {
    release();
    throw;
  }
}

void PipelineState::release() noexcept {
  if (!std::exchange(closed_, true) && finished_ < handed_out_) {
    try {
      order(compute_stream_, device_.default_stream());  // Steps that are still queued may use the caller's buffers.
    } catch (const std::exception&) {                    // NOLINT(bugprone-empty-catch): the device is closed or lost
    }
  }
  downloads_->close();
  for (const Buffers& buffers : buffers_) {
    buffers.input.close();
    buffers.output.close();
  }
  for (const Stream& stream : {upload_stream_, compute_stream_, download_stream_}) stream.close();
}

void PipelineState::close() noexcept {
  const std::lock_guard lock(mutex_);
  release();
}

}  // namespace detail

using detail::Access;

Pipeline Device::pipeline(const PipelineSpec& spec) const {
  return Access::make<Pipeline>(std::make_shared<detail::PipelineState>("pipeline", *this, spec));
}

bool Pipeline::run(HostInput input, HostOutput output, const std::function<void(const Chunk&)>& steps,
                   const Progress& progress) const {
  try {
    for (std::int64_t reported = 0;;) {
      const std::optional<Chunk> chunk = next(input, output);
      if (progress && std::exchange(reported, items_done()) < items_done() && !progress(reported, items_total()) &&
          chunk) {
        close();
        return false;
      }
      if (!chunk) return true;
      if (steps) steps(*chunk);
    }
  } catch (...) {
    close();
    throw;
  }
}

std::optional<Chunk> Pipeline::next(HostInput input, HostOutput output) const {
  return Access::state(*this).next(input, output);
}

std::int64_t Pipeline::items_done() const { return Access::state(*this).items_done(); }

std::int64_t Pipeline::items_total() const { return Access::state(*this).items_total(); }

void Pipeline::close() const noexcept { Access::close(*this); }

}  // namespace tercet
