#include <cmath>
#include <cstdio>
#include <random>

#include "platform/embedded.h"
#include "tables.h"

namespace tercet {
std::span<const EmbeddedFile> benchmark_kernels();
}

namespace tercet::bench {
namespace {

constexpr int side = 4096;
constexpr int elements = side * side;
constexpr double target = 1.15;

struct Launch {
  Grid grid;
  int n = 0;
};

Launch launch_of(const std::string& kernel) {
  const auto square = [](int n) { return Launch{Grid::items(n, n).threads(16, 16), n}; };
  const auto line = [](int items, int n) { return Launch{Grid::items(items).threads(256), n}; };
  if (kernel == "stencil" || kernel == "transpose") return square(side);
  if (kernel.ends_with("matmul")) return square(1024);
  if (kernel == "axpy" || kernel == "tree_sum" || kernel == "histogram") return line(elements, elements);
  return line(elements / 4, kernel == "integer_hash" ? 1000 : 32);
}

template <class T>
Buffer<T> random_input(const Device& cuda, unsigned seed) {
  std::minstd_rand engine(seed);
  std::vector<T> values(elements);
  for (T& value : values) value = static_cast<T>(0.1 + 0.5 * engine() / std::minstd_rand::max());
  return cuda.upload(values);
}

template <class T>
void compare(const std::string& kernel, const std::array<Buffer<T>, 2>& outputs) {
  const std::vector<T> theirs = outputs[0].slice(0, 1 << 16).download();
  const std::vector<T> ours = outputs[1].slice(0, 1 << 16).download();
  const auto is_close = [](T a, T b) { return std::abs(a - b) <= 1e-3 * (std::abs(a) + 1); };
  if (!std::ranges::equal(theirs, ours, is_close)) throw std::runtime_error(kernel + " differs between the compilers");
}

template <class T>
void print_rows(const Device& cuda, const char* type) {
  const std::string_view source = benchmark_kernels().front().contents;
  const auto options = CompileOptions().define("T", type);
  const std::array modules = {cuda.compile_cuda(source, options), cuda.compile(source, options)};
  const Buffer<T> a = random_input<T>(cuda, 1);
  const Buffer<T> b = random_input<T>(cuda, 2);

  double logs = 0;
  const std::vector<std::string> kernels = modules[0].kernel_names();
  for (const std::string& kernel : kernels) {
    const Launch launch = launch_of(kernel);
    const std::array outputs = {cuda.allocate<T>(elements), cuda.allocate<T>(elements)};
    const auto run = [&](int which) { modules[which].launch(kernel, launch.grid, a, b, outputs[which], launch.n); };
    const auto [theirs, ours] = race(cuda, {[&] { run(0); }, [&] { run(1); }});
    compare(kernel, outputs);
    std::printf("  %-21s %-6s %12.1f %12.1f %7.2fx  target %.2f%s\n", kernel.c_str(), type, theirs * 1e6, ours * 1e6,
                ours / theirs, target, verdict(ours / theirs, target));
    logs += std::log(ours / theirs);
  }
  std::printf("  %-21s %-6s %33.2fx\n", "geometric mean", type, std::exp(logs / std::ssize(kernels)));
}

}  // namespace

void print_kernel_times(const Device& cuda) {
  std::printf("  %-28s %12s %12s %8s\n", "portable kernel", "NVRTC us", "tercetc us", "ratio");
  print_rows<float>(cuda, "float");
  print_rows<double>(cuda, "double");
}

}  // namespace tercet::bench
