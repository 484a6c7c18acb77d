#pragma once

#include <deque>

#include "core/operation.h"
#include "tercet/host_array.h"

// Copies between a device and ordinary host memory. A GPU's go through pinned slots: the copy threads fill or empty one
// while the bus carries the others.

namespace tercet::detail {

/// Where the bytes of a packed transfer lie in the host array: in rows, in slices. By default, end to end.
struct HostLayout {
  std::int64_t row_bytes = 0;
  std::int64_t rows = 0;
  std::int64_t row_pitch = 0;
  std::int64_t slice_pitch = 0;
  std::int64_t run_bytes = 0;  ///< If the transfer is one of a series that keeps the bus busy, their total.

  bool is_packed() const { return row_bytes == 0; }
};

/// Has finished with `source` when it returns.
void upload(Operation& operation, const backend::View& destination, HostInput source, const HostLayout& layout = {});

/// Waits for the stream.
void download(Operation& operation, HostOutput destination, const backend::View& source, const HostLayout& layout = {});

/// A download in two steps, so that the caller can do other work while its first chunks cross the bus. Both steps take
/// an operation on the same stream, which uses the source.
class Download {
 public:
  Download(Operation& operation, const backend::View& source, const HostLayout& layout = {});
  void finish(Operation& operation, HostOutput destination);

 private:
  struct Chunk {
    StagingPool::Lease slot;
    std::int64_t offset;
    std::int64_t bytes;
    std::uint64_t submission;
  };

  void request_ahead(Operation& operation);
  void request(Operation& operation, StagingPool::Lease slot);

  backend::View source_;
  HostLayout layout_;
  std::int64_t step_;
  std::int64_t requested_ = 0;
  std::deque<Chunk> in_flight_;
};

}  // namespace tercet::detail
