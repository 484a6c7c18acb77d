#pragma once

#include <atomic>
#include <memory>
#include <string_view>

#include "core/device_state.h"
#include "tercet/any_buffer.h"

// What stands behind the public handles.

namespace tercet::detail {

struct Access {
  template <class Public>
  static const auto& pointer(const Public& handle) {
    return handle.state_;
  }

  template <class Public>
  static auto& state(const Public& handle) {
    if (!handle.state_) fail<ClosedError>("tercet", "this handle is empty, or has been moved from");
    return *handle.state_;
  }

  template <class Public, class State>
  static Public make(std::shared_ptr<State> state) {
    return Public(std::move(state));
  }

  template <class Public>
  static void close(const Public& handle) noexcept {
    if (handle.state_) handle.state_->close();
  }
};

/// The user's reference to an asset, which closing drops. Calls in progress and recordings hold their own.
template <class T>
class Handle {
 public:
  Handle(DeviceState& owner, std::shared_ptr<T> asset) : device(owner.shared_from_this()), asset_(std::move(asset)) {}

  /// The asset may be touched only during a `Visit`.
  std::shared_ptr<T> get(std::string_view operation, std::string_view what) const {
    std::unique_lock lock(lock_);
    std::shared_ptr<T> asset = asset_;
    lock.unlock();
    if (!asset) fail<ClosedError>(operation, "the ", what, " is closed");
    return asset;
  }

  void close() noexcept {
    std::shared_ptr<T> dropped;
    const std::lock_guard lock(lock_);
    dropped.swap(asset_);
  }

  const std::shared_ptr<DeviceState> device;

 private:
  mutable SpinLock lock_;
  std::shared_ptr<T> asset_;
};

/// A run of elements in an asset that its views share.
template <class T>
struct ViewState {
  ViewState(std::shared_ptr<Handle<T>> whole, bool is_owner, std::int64_t offset, const Element& element,
            const Shape& shape)
      : whole(std::move(whole)), is_owner(is_owner), offset(offset), element(element), shape(shape) {}

  DeviceState& device() const { return *whole->device; }
  std::int64_t bytes() const { return shape.count() * element.size; }

  std::shared_ptr<T> get(std::string_view operation) const {
    if (is_closed.load(std::memory_order_relaxed)) fail<ClosedError>(operation, "the buffer is closed");
    return whole->get(operation, "buffer that this is a view of");
  }

  void close() noexcept {
    is_closed.store(true, std::memory_order_relaxed);
    if (is_owner) whole->close();
  }

  const std::shared_ptr<Handle<T>> whole;
  const bool is_owner;
  const std::int64_t offset;  ///< In bytes.
  const Element element;
  const Shape shape;
  std::atomic<bool> is_closed = false;
};

struct BufferState : ViewState<Block> {
  using ViewState::ViewState;
};

struct PinnedAsset : Asset {
  std::shared_ptr<void> pages;
  std::unique_ptr<backend::PinnedMemory> pinning;
};

struct PinnedState : ViewState<PinnedAsset> {
  using ViewState::ViewState;
  std::byte* data() const { return static_cast<std::byte*>(pages.get()) + offset; }
  std::shared_ptr<void> pages;
};

class StreamHandle : public Handle<StreamAsset> {
 public:
  StreamHandle(DeviceState& owner, const std::shared_ptr<StreamAsset>& asset)
      : Handle(owner, asset), is_default_(asset == owner.default_stream()) {}

  void close() noexcept {
    if (!is_default_) Handle::close();
  }

 private:
  const bool is_default_;
};

inline AnyBuffer make_buffer(DeviceState& device, std::shared_ptr<Block> block, const Element& element,
                             const Shape& shape, std::int64_t offset = 0) {
  return Access::make<AnyBuffer>(std::make_shared<BufferState>(
      std::make_shared<Handle<Block>>(device, std::move(block)), true, offset, element, shape));
}

inline Stream make_stream(DeviceState& device, const std::shared_ptr<StreamAsset>& asset) {
  return Access::make<Stream>(std::make_shared<StreamHandle>(device, asset));
}

inline DeviceState& device_of(const AnyBuffer& buffer) { return Access::state(buffer).device(); }

/// Where a view starts, for the purpose of alignment.
inline std::uint64_t placement(const backend::View& view) {
  return view.memory != nullptr && view.memory->is_address ? view.address() : view.offset;
}

inline bool overlap(const backend::View& a, const backend::View& b) {
  if (a.bytes == 0 || b.bytes == 0) return false;
  if (!a.memory->is_address && a.memory->handle != b.memory->handle) return false;
  return a.address() < b.address() + b.bytes && b.address() < a.address() + a.bytes;
}

}  // namespace tercet::detail
