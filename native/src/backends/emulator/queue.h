#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace tercet::emulator {

/// How many of a queue's tasks have run. Events keep it alive after the queue.
class Progress {
 public:
  bool reached(std::int64_t count) const { return count_.load() >= count; }
  void wait(std::int64_t count);
  void advance();

 private:
  std::atomic<std::int64_t> count_ = 0;
  std::atomic<int> sleepers_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
};

/// Runs tasks in order on a thread of its own, which starts with the first task.
class Queue {
 public:
  Queue() = default;
  /// Waits for the tasks.
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  void push(std::function<void()> task);

  std::int64_t pushed() const { return pushed_.load(); }
  bool idle() const { return progress_->reached(pushed()); }
  const std::shared_ptr<Progress>& progress() const { return progress_; }

  /// Keeps the first fault, whether given here or thrown by a task, until it is taken.
  void keep_fault(std::exception_ptr fault);
  std::exception_ptr take_fault();

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;
  bool closing_ = false;
  std::exception_ptr fault_;
  std::atomic<std::int64_t> pushed_ = 0;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
  std::thread thread_;
};

}  // namespace tercet::emulator
