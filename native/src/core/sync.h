#pragma once

#include <atomic>
#include <thread>

namespace tercet::detail {

/// For sections of a few instructions on the launch path, where a mutex would cost twice as much.
class SpinLock {
 public:
  void lock() noexcept {
    while (locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }
  void unlock() noexcept { locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> locked_ = false;
};

/// Counts the calls that are inside something, so that closing it can wait for them to leave.
class Gate {
 public:
  bool enter() noexcept {
    if ((state_.fetch_add(visitor) & closed) == 0) return true;
    leave();
    return false;
  }

  void leave() noexcept {
    if (state_.fetch_sub(visitor) == closed + visitor) state_.notify_all();
  }

  bool is_closed() const noexcept { return (state_.load(std::memory_order_relaxed) & closed) != 0; }

  void close_and_wait() noexcept {
    for (int state = state_.fetch_or(closed) | closed; state != closed; state = state_.load()) state_.wait(state);
  }

 private:
  static constexpr int closed = 1;
  static constexpr int visitor = 2;
  std::atomic<int> state_ = 0;
};

}  // namespace tercet::detail
