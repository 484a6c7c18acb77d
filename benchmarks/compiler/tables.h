#pragma once

#include <tercet/tercet.h>

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

namespace tercet::bench {

/// From source to result, for a kernel that was never seen and for one in the cache.
void print_compile_times(const Device& gpu);

/// OpenCL C through tercetc against the same kernels through NVRTC. Throws if their results differ.
void print_kernel_times(const Device& cuda);

/// `Grid::items` with prime counts against the next round ones.
void print_padding_times(const Device& gpu);

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The median seconds on the device of each of two launches, which take turns.
inline std::array<double, 2> race(const Device& gpu, const std::array<std::function<void()>, 2>& launches) {
  constexpr int rounds = 7;
  constexpr int repeats = 3;
  const Stream stream = gpu.default_stream();
  std::array<std::vector<double>, 2> times;
  for (int turn = 0; turn < 2 * rounds; ++turn) {
    launches[turn % 2]();  // The device is then busy while the rest are queued.
    const Event start = stream.record();
    for (int i = 0; i < repeats; ++i) launches[turn % 2]();
    times[turn % 2].push_back(stream.record().elapsed_since(start).count() / repeats);
  }
  return {median(times[0]), median(times[1])};
}

inline const char* verdict(double value, double most) { return value > most ? " missed" : ""; }

}  // namespace tercet::bench
