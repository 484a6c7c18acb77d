#pragma once

#include <memory>

#include "tercet/stream.h"

namespace tercet {

namespace detail {
class RecordingState;
}

/// Launches, device copies, fills, FFTs and BLAS calls, recorded once and replayed with one call. It keeps the
/// buffers, modules and plans that it uses alive, and the values of its arguments as they were.
class TERCET_API Recording {
 public:
  /// Work queued here is recorded and not run. Whatever would wait for it is an error.
  Stream stream() const;

  /// Ends the recording; its stream is then closed.
  void finish() const;

  void replay(const Stream& stream = {}) const;

  void close() const noexcept;

 private:
  friend detail::Access;
  explicit Recording(std::shared_ptr<detail::RecordingState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::RecordingState> state_;
};

}  // namespace tercet
