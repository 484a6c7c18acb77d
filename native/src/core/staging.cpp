#include "core/staging.h"

#include <algorithm>

namespace tercet::detail {

void StagingPool::GiveBack::operator()(Slot* slot) const noexcept {
  const std::lock_guard lock(pool->mutex_);
  if (slot->memory) {
    pool->free_.emplace_back(slot);
  } else {
    delete slot;
    --pool->count_;
  }
  pool->returned_.notify_one();
}

StagingPool::Lease StagingPool::take(backend::Device& device, std::int64_t bytes, std::unique_lock<std::mutex>& lock,
                                     bool may_wait) {
  // A device writes at half speed to memory that a core still caches, so large chunks go round more slots than the
  // cores' own caches can hold.
  constexpr int rotation = 20;
  const bool is_too_fresh = bytes >= slot_bytes / 4 && count_ < rotation;
  const auto idle =
      std::ranges::find_if(free_, [](const auto& slot) { return !slot->busy_until || slot->busy_until->done(); });
  const bool busy = idle == free_.end();
  if ((busy || is_too_fresh) && count_ < max_slots) {
    Lease slot(new Slot, {this});
    ++count_;
    lock.unlock();
    slot->memory = device.allocate_pinned(slot_bytes);
    return slot;
  }
  if (busy && !may_wait) return {nullptr, {this}};

  const auto position = busy ? free_.begin() : idle;
  Lease slot(position->release(), {this});
  free_.erase(position);
  lock.unlock();
  if (busy) slot->wait();
  slot->busy_until.reset();
  return slot;
}

StagingPool::Lease StagingPool::acquire(backend::Device& device, std::int64_t bytes) {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [&] { return available() > 0; });
  return take(device, bytes, lock, true);
}

StagingPool::Lease StagingPool::acquire_spare(backend::Device& device, std::int64_t bytes) {
  constexpr int never_spared = 4;
  std::unique_lock lock(mutex_);
  if (available() <= never_spared) return {nullptr, {this}};
  return take(device, bytes, lock, false);
}

std::int64_t StagingPool::bytes() {
  const std::lock_guard lock(mutex_);
  return count_ * slot_bytes;
}

void StagingPool::close() {
  const std::lock_guard lock(mutex_);
  free_.clear();
  count_ = 0;
}

}  // namespace tercet::detail
