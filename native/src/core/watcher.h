#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace tercet::detail {

/// One thread that polls for completions, less often the longer they take. It starts at first use.
class Watcher {
 public:
  /// Called until it returns true. It must not throw.
  using Poll = std::function<bool()>;

  void add(Poll poll);

  /// Returns once every poll has finished.
  void close();

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Poll> added_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace tercet::detail
