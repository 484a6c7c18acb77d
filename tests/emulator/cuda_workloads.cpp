#include <algorithm>
#include <cmath>

#include "emulator/workloads.h"

namespace tercet::testing {
namespace {

Ints block_sums(const Ints& values, int size) {
  return tabulate(static_cast<int>(values.size()) / size,
                  [&](int block) { return sum_of(std::span(values).subspan(block * size, size)); });
}

template <class T>
std::vector<T> block_maxima(const std::vector<T>& values, int size) {
  return tabulate(static_cast<int>(values.size()) / size,
                  [&](int block) { return std::ranges::max(std::span(values).subspan(block * size, size)); });
}

void warp_sum(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(3001, 1, 99);
  const auto total = gpu.allocate<int>(1);
  module.launch("warp_sum", Grid::blocks(5).threads(96), gpu.upload(in), total, 3001);
  EXPECT_EQ(total.download(), Ints{sum_of(in)});
}

void lockstep_sum(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(3 * 128, 1, 99);
  const auto sums = gpu.allocate_uninitialized<int>(3);
  module.launch("lockstep_sum", Grid::blocks(3).threads(128), gpu.upload(in), sums);
  EXPECT_EQ(sums.download(), block_sums(in, 128));
}

void last_block(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(40 * 64, 1, 99);
  const auto total = gpu.allocate<int>(1);
  module.launch("last_block", Grid::blocks(40).threads(64), gpu.upload(in), gpu.allocate_uninitialized<int>(40), total);
  EXPECT_EQ(total.download(), Ints{sum_of(in)});
  EXPECT_EQ(module.variable<unsigned>("arrived").download().front(), 0);
}

void warp_scan(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(2 * 160, -99, 99);
  const auto x = gpu.upload(in);
  module.launch("warp_scan", Grid::blocks(2).threads(160), x);
  EXPECT_EQ(x.download(), scan_blocks(in, 160));
}

void compact(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(512, -99, 99);
  Ints expected = in;
  std::erase_if(expected, [](int value) { return value <= 0; });
  const auto out = gpu.allocate_uninitialized<int>(std::ssize(expected));
  module.launch("compact", Grid::blocks(4).threads(128), gpu.upload(in), out, gpu.allocate<int>(1));
  EXPECT_TRUE(std::ranges::is_permutation(out.download(), expected));
}

void ledger(const Device& gpu, const KernelModule& module) {
  struct Account {
    int lock, entries, balance;
  };
  const Ints amounts = random_integers(192, -99, 99);
  const auto accounts = gpu.allocate<Account>(4);
  module.launch("ledger", Grid::blocks(3).threads(64), accounts, gpu.upload(amounts));
  Ints expected(12);
  for (const int amount : amounts) {
    expected[(amount & 3) * 3 + 1] += 1;
    expected[(amount & 3) * 3 + 2] += amount;
  }
  EXPECT_EQ(accounts.cast<int>().download(), expected);
}

void handoff(const Device& gpu, const KernelModule& module) {
  const auto out = gpu.allocate_uninitialized<int>(32);
  module.launch("handoff", Grid::blocks(1).threads(64), gpu.upload(counting<int>(32)), out);
  EXPECT_EQ(out.download(), tabulate(32, [](int i) { return i * i; }));
}

void fold(const Device& gpu, const KernelModule& module) {
  const Floats in = noise<float>(3 * 256);
  const auto largest = gpu.allocate_uninitialized<float>(3);
  module.launch("fold", Grid::blocks(3).threads(256).shared_bytes(256 * sizeof(float)), gpu.upload(in), largest);
  EXPECT_EQ(largest.download(), block_maxima(in, 256));
}

void tree_sum(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(16, -99, 99);
  const auto out = gpu.allocate_uninitialized<int>(16);
  module.launch("tree_sum", Grid::blocks(1).threads(16), gpu.upload(in), out);
  EXPECT_EQ(out.download(), scan_blocks(in, 16));
}

void shapes(const Device& gpu, const KernelModule& module) {
  const Ints sides = random_integers(50, -20, 20);
  const auto x = gpu.upload(sides);
  module.launch("shapes", Grid::blocks(1).threads(50), x);
  EXPECT_EQ(x.download(), tabulate(50, [&](int i) { return sides[i] * sides[i] / (sides[i] % 2 == 0 ? 1 : 2); }));
}

void half_axpy(const Device& gpu, const KernelModule& module) {
  const Floats in = noise<float>(64);
  const auto out = gpu.allocate_uninitialized<float>(64);
  module.launch("half_axpy", Grid::blocks(1).threads(64), gpu.upload(in), out);
  expect_near(out, tabulate(64, [&](int i) { return 2.0 * in[i] + 1; }), 1.5e-3);
}

void polynomial(const Device& gpu, const KernelModule& module) {
  const auto in = noise<double>(70);
  const auto x = gpu.upload(in);
  module.variable<double>("coefficients").copy_from(std::vector<double>{1, 5, 10, 10, 5, 1});
  module.launch("polynomial", Grid::blocks(1).threads(70), x, 6);
  expect_near(x, tabulate(70, [&](int i) { return std::pow(1 + in[i], 5); }), 1e-13);
}

void row_max(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(13 * 24, -999, 999);
  const auto out = gpu.allocate_uninitialized<int>(13);
  module.launch("row_max", Grid::blocks(2).threads(64), gpu.upload(in), out, 13);
  EXPECT_EQ(out.download(), block_maxima(in, 24));
}

void swap_max(const Device& gpu, const KernelModule& module) {
  const auto in = noise<double>(400);
  const auto largest = gpu.upload(std::vector{in.front()});
  module.launch("swap_max", Grid::blocks(4).threads(100), gpu.upload(in), largest);
  EXPECT_EQ(largest.download(), block_maxima(in, 400));
}

void linked_list(const Device& gpu, const KernelModule& module) {
  struct Node {
    std::uint64_t next, value;
  };
  const auto nodes = gpu.allocate_uninitialized<Node>(40);
  const auto sums = gpu.allocate_uninitialized<std::int64_t>(40);
  module.launch("link_nodes", Grid::blocks(1).threads(40), nodes, 40);
  module.launch("linked_list", Grid::blocks(1).threads(40), nodes, sums);
  EXPECT_EQ(sums.download(), tabulate(40, [](std::int64_t i) { return (i + 39) * (40 - i) / 2; }));
}

void odd_even_sort(const Device& gpu, const KernelModule& module) {
  Ints keys = random_integers(100, -999, 999);
  keys.front() = 1000;
  const auto x = gpu.upload(keys);
  module.launch("odd_even_sort", Grid::blocks(1).threads(50), x);
  std::ranges::sort(keys);
  EXPECT_EQ(x.download(), keys);
}

void warp_reverse(const Device& gpu, const KernelModule& module) {
  const auto x = gpu.upload(counting<int>(128));
  module.launch("warp_reverse", Grid::blocks(1).threads(128), x);
  EXPECT_EQ(x.download(), tabulate(128, [](int i) { return i / 32 * 32 + 31 - i % 32 + 3; }));
}

void chained_scan(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(100 * 32, -99, 99);
  const auto totals = gpu.allocate_uninitialized<int>(100);
  module.launch("chained_scan", Grid::blocks(100).threads(32), gpu.upload(in), totals, gpu.allocate<int>(100),
                gpu.allocate<int>(1));
  EXPECT_EQ(totals.download(), scan_blocks(block_sums(in, 32), 100));
}

void count_keys(const Device& gpu, const KernelModule& module) {
  Ints keys = random_integers(256, -3, 7);
  keys.front() = 0;
  const auto counts = gpu.allocate<int>(8);
  module.launch("count_keys", Grid::blocks(4).threads(64), gpu.upload(keys), counts);
  EXPECT_EQ(counts.download(), tabulate(8, [&](int key) { return static_cast<int>(std::ranges::count(keys, key)); }));
}

}  // namespace

std::span<const Workload> cuda_workloads() {
  using enum FaultKind;
  static const std::vector<Workload> workloads = {
      {"warp_sum.cu", warp_sum, data_race, "total"},
      {"lockstep_sum.cu", lockstep_sum, data_race, "part"},
      {"last_block.cu", last_block, data_race, "sums"},
      {"warp_scan.cu", warp_scan, uninitialized_read, "totals"},
      {"compact.cu", compact, out_of_bounds_write, "out"},
      {"ledger.cu", ledger, timeout},
      {"handoff.cu", handoff, data_race, "squares"},
      {"fold.cu", fold, out_of_bounds_write, "scratch"},
      {"tree_sum.cu", tree_sum, stack_overflow},
      {"shapes.cu", shapes, null_pointer},
      {"half_axpy.cu", half_axpy, misaligned_pointer, "pairs"},
      {"polynomial.cu", polynomial, out_of_bounds_read, "coefficients"},
      {"row_max.cu", row_max, out_of_bounds_write, "out"},
      {"swap_max.cu", swap_max, data_race, "largest"},
      {"linked_list.cu", linked_list, wild_pointer},
      {"odd_even_sort.cu", odd_even_sort, barrier_divergence},
      {"warp_reverse.cu", warp_reverse, data_race, "staged"},
      {"chained_scan.cu", chained_scan, timeout},
      {"count_keys.cu", count_keys, barrier_divergence},
  };
  return workloads;
}

}  // namespace tercet::testing
