#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "tercet/any_buffer.h"

namespace tercet {

namespace detail {
class PipelineState;
}

/// Told how many items have reached the output. Returning false cancels the run.
using Progress = std::function<bool(std::int64_t done, std::int64_t total)>;

/// How a pipeline cuts its arrays. An item is the unit that is never split, such as a row.
struct PipelineSpec {
  Element input;
  Element output;
  std::int64_t input_per_item = 1;   ///< Elements.
  std::int64_t output_per_item = 1;  ///< Elements.
  std::int64_t items_per_chunk = 0;  ///< 0 picks chunks of a few MiB.

  template <DeviceValue In, DeviceValue Out = In>
  static PipelineSpec of(std::int64_t input_per_item = 1, std::optional<std::int64_t> output_per_item = {}) {
    return {element_of<In>(), element_of<Out>(), input_per_item, output_per_item.value_or(input_per_item), 0};
  }

  PipelineSpec chunk(std::int64_t items) const { return {input, output, input_per_item, output_per_item, items}; }
};

/// One piece of a pipeline's work. Queue on `stream` whatever fills `output` from `input`, which may be overwritten.
/// Both have the shape (items, elements per item), or are flat where an item is one element.
struct Chunk {
  AnyBuffer input;
  AnyBuffer output;
  Stream stream;
  std::int64_t first_item = 0;
  std::int64_t items = 0;
};

/// One run of a host array through a device, in chunks whose upload, compute and download overlap. It holds four
/// chunks of device memory, whatever the size of the array. Input and output may be the same array.
class TERCET_API Pipeline {
 public:
  /// Calls `steps` for each chunk. Returns false if `progress` stopped the run; the items it was last told of are done.
  bool run(HostInput input, HostOutput output, const std::function<void(const Chunk&)>& steps,
           const Progress& progress = {}) const;

  /// The loop of `run`, for callers that keep their own: pass the same arrays each time, until there is no chunk left.
  std::optional<Chunk> next(HostInput input, HostOutput output) const;
  std::int64_t items_done() const;
  std::int64_t items_total() const;

  /// Ends the run early. Nothing touches the arrays outside `next`.
  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Pipeline(std::shared_ptr<detail::PipelineState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::PipelineState> state_;
};

}  // namespace tercet
