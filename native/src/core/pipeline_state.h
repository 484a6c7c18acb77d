#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "core/transfer.h"
#include "tercet/device.h"

namespace tercet::detail {

/// The downloads that have started, oldest first. They hold pinned slots, so the device owns them.
struct PipelineDownloads : Asset {
  std::deque<Download> started;
};

/// Uploads, the caller's steps and downloads each have a stream, and four sets of buffers go round between them.
class PipelineState {
 public:
  using Steps = std::function<void(const Chunk&)>;

  /// With `own_steps` the pipeline queues each chunk's work itself; with `items` the arrays may be longer than needed.
  PipelineState(std::string_view name, Device device, const PipelineSpec& spec, Steps own_steps = {},
                std::optional<std::int64_t> items = {});

  std::optional<Chunk> next(HostInput input, HostOutput output);
  std::int64_t items_done() const { return items_done_; }
  std::int64_t items_total() const { return items_total_; }
  void close() noexcept;

 private:
  struct Buffers {
    AnyBuffer input;
    AnyBuffer output;
  };

  void start(HostInput input, HostOutput output);
  std::optional<Chunk> advance(HostInput input, HostOutput output);
  Chunk chunk(std::int64_t number) const;
  void order(const Stream& earlier, const Stream& later) const;
  void release() noexcept;

  const std::string_view name_;
  const Device device_;
  const PipelineSpec spec_;
  const Steps own_steps_;
  const std::optional<std::int64_t> fixed_items_;
  const std::int64_t input_item_bytes_;
  const std::int64_t output_item_bytes_;

  std::mutex mutex_;
  std::optional<Handle<PipelineDownloads>> downloads_;
  Stream upload_stream_;
  Stream compute_stream_;
  Stream download_stream_;
  std::vector<Buffers> buffers_;
  std::int64_t input_bytes_ = -1;
  std::int64_t output_bytes_ = -1;
  std::int64_t items_per_chunk_ = 0;
  std::int64_t chunks_ = 0;
  std::int64_t handed_out_ = 0;
  std::int64_t downloading_ = 0;  ///< Chunks whose download has started.
  std::int64_t finished_ = 0;
  bool closed_ = false;
  std::atomic<std::int64_t> items_done_ = 0;
  std::atomic<std::int64_t> items_total_ = 0;
};

}  // namespace tercet::detail
