#pragma once

#include <span>

#include "support/suite.h"

namespace tercet::testing {

/// A kernel in kernels/, the host code that runs it and checks its results, and the bug that can be planted in it.
struct Workload {
  const char* file;
  void (*run)(const Device& gpu, const KernelModule& module);
  FaultKind bug;
  const char* parameter = "";
};

inline void PrintTo(const Workload& workload, std::ostream* text) { *text << workload.file; }

std::span<const Workload> opencl_workloads();
std::span<const Workload> cuda_workloads();

/// In [low, high], the same on every run.
template <class T = int>
std::vector<T> random_integers(std::int64_t count, int low, int high, unsigned seed = 1) {
  std::mt19937 engine(seed);
  std::vector<T> values(count);
  for (T& value : values) value = static_cast<T>(low + static_cast<int>(engine() % (high - low + 1)));
  return values;
}

/// The vector whose element i is `at(i)`.
template <class At>
auto tabulate(int count, const At& at) {
  std::vector<decltype(at(0))> values(count);
  for (int i = 0; i < count; ++i) values[i] = at(i);
  return values;
}

template <class T>
void expect_near(const Buffer<T>& buffer, const std::vector<double>& expected, double tolerance) {
  const std::vector<T> actual = buffer.download();
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) ASSERT_NEAR(actual[i], expected[i], tolerance) << "at " << i;
}

/// The running sums within each block of this size.
inline Ints scan_blocks(Ints values, int size) {
  for (auto first = values.begin(); first != values.end(); first += size) std::partial_sum(first, first + size, first);
  return values;
}

inline int sum_of(std::span<const int> values) { return std::accumulate(values.begin(), values.end(), 0); }

}  // namespace tercet::testing
