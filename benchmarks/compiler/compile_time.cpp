#include <cstdio>
#include <random>

#include "tables.h"
#include "timed.h"

namespace tercet::bench {
namespace {

constexpr int rounds = 5;

double milliseconds_to_result(const Device& gpu, bool is_cuda, unsigned constant) {
  const auto options = CompileOptions().define("CONSTANT", constant);
  const double start = now();
  const KernelModule module =
      is_cuda ? gpu.compile_cuda("__global__ void add(unsigned* x) { x[threadIdx.x] += CONSTANT; }", options)
              : gpu.compile("kernel void add(global uint* x) { x[get_global_id(0)] += CONSTANT; }", options);
  const auto x = gpu.allocate<unsigned>(64);
  module.launch("add", Grid::items(64).threads(64), x);
  if (x.download().back() != constant) throw std::runtime_error("the small kernel gave a wrong result");
  return (now() - start) * 1e3;
}

}  // namespace

void print_compile_times(const Device& gpu) {
  std::printf("  %-28s %12s %12s\n", "source to result", "cold ms", "cached ms");
  std::random_device random;
  for (const bool is_cuda : {false, true}) {
    if (is_cuda && gpu.info().backend == Backend::opencl) continue;
    std::vector<double> cold;
    std::vector<double> cached;
    for (int round = 0; round < rounds; ++round) {
      const unsigned constant = random();  // No cache, ours or a driver's, has seen it.
      cold.push_back(milliseconds_to_result(gpu, is_cuda, constant));
      cached.push_back(milliseconds_to_result(gpu, is_cuda, constant));
    }
    std::printf("  %-28s %12.1f %12.2f", is_cuda ? "CUDA C++" : "OpenCL C", median(cold), median(cached));
    if (gpu.info().backend == Backend::emulator) {
      std::printf("  target 150%s, 5%s", verdict(median(cold), 150), verdict(median(cached), 5));
    }
    std::printf("\n");
  }
}

}  // namespace tercet::bench
