#include "core/queue.h"

namespace tercet::detail {

void Queue::note_passed(std::uint64_t number) {
  std::uint64_t known = completed_.load(std::memory_order_relaxed);
  while (known < number && !completed_.compare_exchange_weak(known, number, std::memory_order_release)) {
  }
}

Queue::Checkpoint Queue::checkpoint(std::uint64_t number) {
  for (const Checkpoint& earlier : checkpoints_) {
    if (earlier.number >= number) return earlier;
  }
  // A later checkpoint can always stand in for an earlier one.
  constexpr std::size_t max_checkpoints = 32;
  if (checkpoints_.size() == max_checkpoints) checkpoints_.pop_front();
  checkpoints_.push_back({submitted(), stream_->record(backend::EventUse::ordering)});
  return checkpoints_.back();
}

Queue::Checkpoint Queue::locked_checkpoint(std::uint64_t number) {
  const std::lock_guard lock(mutex_);
  return checkpoint(number);
}

bool Queue::poll(std::uint64_t number) {
  if (has_passed(number)) return true;
  // Whoever holds the lock may be waiting for room in the driver's queue.
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return false;
  const Checkpoint after = checkpoint(number);
  if (!after.event->done()) return false;
  note_passed(after.number);
  return true;
}

void Queue::wait_for(std::uint64_t number) {
  if (has_passed(number)) return;
  const Checkpoint after = locked_checkpoint(number);
  after.event->wait();
  note_passed(after.number);
}

std::shared_ptr<backend::Event> Queue::event_after(std::uint64_t number) { return locked_checkpoint(number).event; }

void Queue::synchronize() {
  const std::uint64_t number = submitted();
  stream_->synchronize();
  note_passed(number);
  stream_->raise_fault();
}

}  // namespace tercet::detail
