#pragma once

#include <cstdint>

namespace tercet::detail {

/// Copies host memory with the help of the process's copy threads, which sleep when there is nothing to copy. The copy
/// starts when this is made; the destructor joins in and returns when it is complete.
class ParallelCopy {
 public:
  ParallelCopy(void* destination, const void* source, std::int64_t bytes);
  ~ParallelCopy();
  ParallelCopy(const ParallelCopy&) = delete;
  ParallelCopy& operator=(const ParallelCopy&) = delete;

  struct Job;

 private:
  Job* job_ = nullptr;
};

inline void parallel_copy(void* destination, const void* source, std::int64_t bytes) {
  const ParallelCopy copy(destination, source, bytes);
}

}  // namespace tercet::detail
