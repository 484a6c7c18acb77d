#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "tercet/element.h"

namespace tercet {

namespace detail {
struct PinnedState;
}

/// Page-locked host memory, which a device copies to and from without the host's help.
class TERCET_API AnyPinnedBuffer {
 public:
  Element element() const;
  std::int64_t size() const;

  /// Valid for as long as this buffer or a slice of it exists, even after `close`.
  void* data() const;

  AnyPinnedBuffer slice(std::int64_t offset, std::int64_t count) const;

  /// Unpins the pages once queued copies are done. Closing a slice closes that slice alone.
  void close() const noexcept;

 private:
  friend detail::Access;
  explicit AnyPinnedBuffer(std::shared_ptr<detail::PinnedState> state) : state_(std::move(state)) {}
  std::shared_ptr<detail::PinnedState> state_;
};

template <DeviceValue T>
class PinnedBuffer : public AnyPinnedBuffer {
 public:
  std::span<T> span() const { return {static_cast<T*>(data()), static_cast<std::size_t>(size())}; }

  PinnedBuffer slice(std::int64_t offset, std::int64_t count) const {
    return PinnedBuffer(AnyPinnedBuffer::slice(offset, count));
  }

 private:
  friend class Device;
  explicit PinnedBuffer(AnyPinnedBuffer buffer) : AnyPinnedBuffer(std::move(buffer)) {}
};

}  // namespace tercet
