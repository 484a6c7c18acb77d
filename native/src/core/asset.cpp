#include "core/asset.h"

#include <algorithm>

namespace tercet::detail {

void Asset::mark(const std::shared_ptr<Queue>& queue, std::uint64_t number) {
  const std::lock_guard lock(lock_);
  for (Use& use : uses_) {
    if (use.queue == queue) {
      use.number = number;
      return;
    }
  }
  std::erase_if(uses_, [](const Use& use) { return use.has_passed(); });
  uses_.push_back({queue, number});
}

std::vector<Use> Asset::pending() {
  const std::lock_guard lock(lock_);
  std::erase_if(uses_, [](const Use& use) { return use.has_passed(); });
  return uses_;
}

bool Asset::is_confined_to(const Queue& queue) {
  const std::lock_guard lock(lock_);
  return std::ranges::all_of(uses_, [&](const Use& use) { return use.queue.get() == &queue || use.has_passed(); });
}

bool Asset::poll(const Queue* ignored) {
  return std::ranges::all_of(pending(),
                             [&](const Use& use) { return use.queue.get() == ignored || use.queue->poll(use.number); });
}

void Asset::wait() {
  for (const Use& use : pending()) use.queue->wait_for(use.number);
}

Use Asset::last_use(const Queue& queue) {
  const std::lock_guard lock(lock_);
  const auto found = std::ranges::find_if(uses_, [&](const Use& use) { return use.queue.get() == &queue; });
  return found == uses_.end() ? Use{} : *found;
}

std::uint64_t Store::add(std::unique_ptr<Asset> asset) {
  const std::lock_guard lock(mutex_);
  live_.emplace_hint(live_.end(), next_id_, std::move(asset));
  return next_id_++;
}

void Store::retire(std::uint64_t id) noexcept {
  const std::lock_guard lock(mutex_);
  retired_.insert(live_.extract(id));
}

void Store::collect(bool wait) {
  // Destroying one asset may retire those that it held.
  for (bool destroyed = true; destroyed;) {
    Assets candidates;
    {
      const std::lock_guard lock(mutex_);
      candidates.swap(retired_);
    }
    destroyed = std::erase_if(candidates, [&](const auto& entry) {
                  if (wait) entry.second->wait();
                  return entry.second->poll();
                }) > 0;
    if (candidates.empty()) continue;
    const std::lock_guard lock(mutex_);
    retired_.merge(candidates);
  }
}

void Store::close() {
  Assets all;
  {
    const std::lock_guard lock(mutex_);
    all.merge(live_);
    all.merge(retired_);
  }
  while (!all.empty()) all.erase(std::prev(all.end()));
}

}  // namespace tercet::detail
