#include "core/result_slots.h"

#include "platform/system.h"

namespace tercet::detail {

ResultSlots::Lease::Lease(ResultSlots& slots, backend::Device& device) : slots_(slots) {
  const std::lock_guard lock(slots.mutex_);
  if (slots.free_.empty()) {
    backend::PinnedMemory& page = *slots.pages_.emplace_back(device.allocate_pinned(platform::page_bytes));
    slots.free_.reserve(slots.pages_.size() * platform::page_bytes / slot_bytes);
    for (std::int64_t offset = 0; offset < platform::page_bytes; offset += slot_bytes) {
      slots.free_.push_back({page.data() + offset, {page.mapped(), offset, slot_bytes}});
    }
  }
  static_cast<Slot&>(*this) = slots.free_.back();
  slots.free_.pop_back();
}

ResultSlots::Lease::~Lease() {
  const std::lock_guard lock(slots_.mutex_);
  slots_.free_.push_back({host, mapped});
}

void ResultSlots::close() {
  const std::lock_guard lock(mutex_);
  free_.clear();
  pages_.clear();
}

}  // namespace tercet::detail
