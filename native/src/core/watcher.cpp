#include "core/watcher.h"

#include <algorithm>
#include <chrono>

#include "platform/system.h"
#include "tercet/host_runtime.h"

namespace tercet::detail {

void Watcher::add(Poll poll) {
  const std::lock_guard lock(mutex_);
  if (!thread_.joinable()) thread_ = platform::start_thread("tercet-events", [this] { run(); });
  added_.push_back(std::move(poll));
  changed_.notify_one();
}

void Watcher::run() {
  constexpr std::chrono::microseconds shortest_pause(10);
  constexpr std::chrono::microseconds longest_pause(1000);
  const NoWaitScope callbacks_may_own_the_device;
  std::vector<Poll> waiting;
  auto pause = shortest_pause;
  while (true) {
    {
      std::unique_lock lock(mutex_);
      if (waiting.empty()) {
        changed_.wait(lock, [&] { return closing_ || !added_.empty(); });
        if (added_.empty()) return;
      } else {
        changed_.wait_for(lock, pause, [&] { return !added_.empty(); });
      }
      pause = added_.empty() ? std::min(pause * 5 / 4, longest_pause) : shortest_pause;
      std::ranges::move(added_, std::back_inserter(waiting));
      added_.clear();
    }
    std::erase_if(waiting, [](const Poll& poll) { return poll(); });
  }
}

void Watcher::close() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    changed_.notify_one();
  }
  if (thread_.joinable()) thread_.join();
}

}  // namespace tercet::detail
