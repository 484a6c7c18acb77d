#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/transfer.h"

namespace tercet::files {

/// A buffer on its way to a file, which comes to the host a piece at a time.
class Outgoing {
 public:
  /// `piece_bytes` is a multiple of 16, so that no number is split.
  Outgoing(std::string_view name, const AnyBuffer& buffer, const Stream& stream, std::int64_t piece_bytes = 4 << 20)
      : element(buffer.element()),
        shape(buffer.shape()),
        operation_(name, detail::device_of(buffer), stream),
        left_(operation_.use(buffer)),
        piece_bytes_(piece_bytes) {
    operation_.require_live_stream();
  }

  void require_numbers() const {
    if (element.type == ElementType::opaque) {
      operation_.refuse("the buffer holds a ", element, "; cast it to numbers, or save it raw");
    }
  }

  /// Empty after the last.
  std::span<const std::byte> next_piece() {
    host_.resize(std::min(left_.bytes, piece_bytes_));
    const std::int64_t bytes = std::ssize(host_);
    if (bytes > 0) detail::download(operation_, HostOutput(host_), left_.part(0, bytes));
    left_ = left_.part(bytes, left_.bytes - bytes);
    return host_;
  }

  template <class File>
  void write_to(File& file) {
    for (auto piece = next_piece(); !piece.empty(); piece = next_piece()) file.write(piece);
    host_.shrink_to_fit();
  }

  const Element element;
  const Shape shape;

 private:
  detail::Operation operation_;
  backend::View left_;
  std::int64_t piece_bytes_;
  std::vector<std::byte> host_;
};

}  // namespace tercet::files
