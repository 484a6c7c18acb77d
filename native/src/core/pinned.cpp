#include "core/checks.h"
#include "core/handles.h"
#include "platform/system.h"
#include "tercet/device.h"

namespace tercet {

using detail::Access;

AnyPinnedBuffer Device::allocate_pinned(const Element& element, std::int64_t count) const {
  const std::int64_t bytes = detail::checked_bytes("allocate pinned", element, count);
  if (bytes > platform::physical_memory_bytes()) {
    detail::fail<OutOfDeviceMemoryError>("allocate pinned", bytes, " bytes exceed this machine's memory");
  }
  return pin(element, count, platform::allocate_pages(bytes));
}

AnyPinnedBuffer Device::pin(const Element& element, std::int64_t count, std::shared_ptr<void> memory) const {
  detail::DeviceState& device = Access::state(*this);
  const detail::Visit visit("pin", device);
  const std::int64_t bytes = detail::checked_bytes("pin", element, count);
  if (bytes > 0 && (!memory || reinterpret_cast<std::uintptr_t>(memory.get()) % platform::page_bytes != 0)) {
    detail::fail("pin", "the memory must start on a page, at a multiple of ", platform::page_bytes);
  }
  auto asset = std::make_unique<detail::PinnedAsset>();
  asset->pages = memory;
  device.collect();
  if (bytes > 0) asset->pinning = device.backend().pin(memory.get(), bytes);
  auto whole = std::make_shared<detail::Handle<detail::PinnedAsset>>(device, device.assets.adopt(std::move(asset)));
  auto state = std::make_shared<detail::PinnedState>(std::move(whole), true, 0, element, count);
  state->pages = std::move(memory);
  return Access::make<AnyPinnedBuffer>(std::move(state));
}

Element AnyPinnedBuffer::element() const { return Access::state(*this).element; }

std::int64_t AnyPinnedBuffer::size() const { return Access::state(*this).shape.count(); }

void* AnyPinnedBuffer::data() const { return Access::state(*this).data(); }

AnyPinnedBuffer AnyPinnedBuffer::slice(std::int64_t offset, std::int64_t count) const {
  const detail::PinnedState& parent = Access::state(*this);
  const detail::Visit visit("slice", parent.device());
  parent.get("slice");
  detail::require_range("slice", offset, count, size());
  auto state = std::make_shared<detail::PinnedState>(parent.whole, false, parent.offset + offset * parent.element.size,
                                                     parent.element, count);
  state->pages = parent.pages;
  return Access::make<AnyPinnedBuffer>(std::move(state));
}

void AnyPinnedBuffer::close() const noexcept { Access::close(*this); }

}  // namespace tercet
