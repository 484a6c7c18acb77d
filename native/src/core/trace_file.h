#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <set>
#include <string>
#include <string_view>

namespace tercet::detail {

/// A timeline in the Trace Event Format. It is written as it grows, so it stays readable if the process is killed.
class TraceFile {
 public:
  using Clock = std::chrono::steady_clock;

  /// A row of the timeline, in a group of rows.
  struct Track {
    int group_id;
    std::string group;
    int id;
    std::string name;
  };

  explicit TraceFile(std::string path);
  ~TraceFile() { finish(); }
  TraceFile(const TraceFile&) = delete;
  TraceFile& operator=(const TraceFile&) = delete;

  void add(const Track& track, std::string_view name, Clock::time_point start, std::chrono::duration<double> length);

  /// Returns false if something could not be written. Later spans are dropped.
  bool finish();

  const std::string path;

 private:
  void write(const std::string& event);

  const Clock::time_point origin_ = Clock::now();
  std::mutex mutex_;
  std::FILE* file_ = nullptr;
  const char* separator_ = "\n";
  std::set<std::pair<int, int>> named_;
};

}  // namespace tercet::detail
