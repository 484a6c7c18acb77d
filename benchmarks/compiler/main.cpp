// How long kernels take to compile, and how fast the compiled code is. Usage: bench_compiler [DEVICE]...

#include <cstdio>

#include "tables.h"

int main(int argc, char** argv) try {
  using namespace tercet;
  std::vector<std::string> selectors(argv + 1, argv + argc);
  if (selectors.empty()) selectors = {"emulator", "opencl", "cuda"};
  for (const std::string& selector : selectors) {
    try {
      const Device gpu = Device::open(selector);
      std::printf("%s, %s\n", gpu.info().id.c_str(), gpu.info().name.c_str());
      bench::print_compile_times(gpu);
      bench::print_padding_times(gpu);
      if (gpu.info().backend == Backend::cuda) bench::print_kernel_times(gpu);
    } catch (const DeviceUnavailableError& error) {
      std::printf("skipped: %s\n", error.what());
    }
    std::printf("\n");
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
