#include "tercet/recording.h"

#include "core/operation.h"
#include "tercet/device.h"

namespace tercet {
namespace detail {

/// Its temporaries and scratch memory are the same on every replay, so replays on two streams take turns.
struct RecordingAsset : SerialAsset {
  std::shared_ptr<StreamAsset> source;
  std::unique_ptr<backend::Graph> graph;
};

class RecordingState : public Handle<RecordingAsset> {
 public:
  RecordingState(DeviceState& owner, const std::shared_ptr<RecordingAsset>& asset)
      : Handle(owner, asset), stream(make_stream(owner, asset->source)) {}
  ~RecordingState() { stream.close(); }
  RecordingState(const RecordingState&) = delete;
  RecordingState& operator=(const RecordingState&) = delete;

  void close() noexcept {
    stream.close();
    Handle::close();
  }

  const Stream stream;
};

}  // namespace detail

using detail::Access;

Recording Device::start_recording() const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("record", device);
  auto asset = std::make_unique<detail::RecordingAsset>();
  asset->source = device.add_stream(device.backend().create_recorder(), detail::Queue::Kind::recording);
  return Access::make<Recording>(
      std::make_shared<detail::RecordingState>(device, device.assets.adopt(std::move(asset))));
}

Stream Recording::stream() const { return Access::state(*this).stream; }

void Recording::finish() const {
  const detail::RecordingState& state = Access::state(*this);
  const detail::Visit visit("finish recording", *state.device);
  const auto asset = state.get("finish recording", "recording");
  state.stream.close();
  const std::lock_guard lock(asset->turn);
  asset->source->queue->submit([&](backend::Stream& stream, std::uint64_t) {
    if (std::exchange(asset->source->recorded.finished, true)) return;
    asset->graph = dynamic_cast<backend::Recorder&>(stream).finish();
  });
}

void Recording::replay(const Stream& stream) const {
  const detail::RecordingState& state = Access::state(*this);
  detail::Operation operation("replay", *state.device, stream);
  if (operation.is_recording()) operation.refuse("a replay cannot be recorded; record its calls again instead");
  const auto asset = state.get(operation.name(), "recording");
  operation.take_turn(asset);
  if (!asset->graph) operation.refuse("the recording is not finished");
  for (const auto& serial : asset->source->recorded.serial) operation.take_turn(serial);
  operation.submit([&](backend::Stream& queue) { queue.replay(*asset->graph); });
}

void Recording::close() const noexcept { Access::close(*this); }

}  // namespace tercet
