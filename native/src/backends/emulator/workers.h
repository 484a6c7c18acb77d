#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>

namespace tercet::emulator {

/// The most threads that work on one job: the cores, or TERCET_EMULATOR_THREADS.
int worker_count();

/// Work that the process's helper threads may join. Each taker calls `work`, which returns when nothing is left to
/// claim.
class SharedJob {
 public:
  explicit SharedJob(std::function<void()> work) : work_(std::move(work)) {}

  /// Asks for up to this many helpers. Only the first call counts, and it comes before `run` or from within its work.
  void recruit(std::int64_t helpers);

  /// Works, waits for the helpers that joined, and throws what any of them threw.
  void run();

 private:
  friend class Team;

  std::function<void()> work_;
  bool recruited_ = false;
  std::int64_t vacancies_ = 0;
  std::atomic<int> helpers_ = 0;
  std::exception_ptr failure_;
};

/// Calls `work(first, count)` on pieces of [0, count), in parallel if there is more than one piece.
void parallel_for(std::int64_t count, std::int64_t piece, const std::function<void(std::int64_t, std::int64_t)>& work);

}  // namespace tercet::emulator
