#include <cstdio>

#include "tables.h"

namespace tercet::bench {

void print_padding_times(const Device& gpu) {
  struct Counts {
    const char* label;
    Grid prime;
    Grid round;
  };
  const std::array<Counts, 4> rows = {{
      {"65521", Grid::items(65521), Grid::items(1 << 16)},
      {"16777213", Grid::items(16777213), Grid::items(1 << 24)},
      {"4093 x 4093", Grid::items(4093, 4093), Grid::items(4096, 4096)},
      {"251 x 251 x 251", Grid::items(251, 251, 251), Grid::items(256, 256, 256)},
  }};
  const KernelModule module = gpu.compile(R"(kernel void add(global float* x) {
    x[(get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0)] += 1;
  })");
  const auto x = gpu.allocate<float>(1 << 24);

  std::printf("  %-28s %12s %12s %8s\n", "Grid.items", "round us", "prime us", "ratio");
  for (const Counts& row : rows) {
    const auto [round, prime] =
        race(gpu, {[&] { module.launch("add", row.round, x); }, [&] { module.launch("add", row.prime, x); }});
    std::printf("  %-28s %12.1f %12.1f %7.2fx  target 1.2%s\n", row.label, round * 1e6, prime * 1e6, prime / round,
                verdict(prime / round, 1.2));
  }
}

}  // namespace tercet::bench
