#include "backends/emulator/queue.h"

#include <utility>

#include "backends/emulator/spin.h"
#include "platform/system.h"

namespace tercet::emulator {

void Progress::wait(std::int64_t count) {
  const auto ready = [&] { return reached(count); };
  if (spin_until(ready)) return;
  std::unique_lock lock(mutex_);
  ++sleepers_;
  changed_.wait(lock, ready);
  --sleepers_;
}

void Progress::advance() {
  ++count_;
  if (sleepers_.load() == 0) return;
  const std::scoped_lock lock(mutex_);
  changed_.notify_all();
}

Queue::~Queue() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void Queue::push(std::function<void()> task) {
  if (!thread_.joinable()) thread_ = platform::start_thread("tercet-stream", [this] { serve(); });
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  ++pushed_;
  changed_.notify_one();
}

void Queue::keep_fault(std::exception_ptr fault) {
  const std::scoped_lock lock(mutex_);
  if (!fault_) fault_ = std::move(fault);
}

std::exception_ptr Queue::take_fault() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(fault_, nullptr);
}

void Queue::serve() {
  std::deque<std::function<void()>> batch;
  while (true) {
    spin_until([this] { return !idle(); });
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
      if (tasks_.empty()) return;
      batch.swap(tasks_);
    }
    while (!batch.empty()) {
      try {
        batch.front()();
      } catch (...) {
        keep_fault(std::current_exception());
      }
      batch.pop_front();  // Before the core learns that it may free what the task refers to.
      progress_->advance();
    }
  }
}

}  // namespace tercet::emulator
