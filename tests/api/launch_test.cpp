#include <cmath>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Launch);

void expect_exact_grid(const Device& gpu, const KernelModule& module, const Grid& grid, const Ints& sizes) {
  const int count = sizes[0] * sizes[1] * sizes[2];
  const auto indices = gpu.allocate<int>(count);
  const auto seen = gpu.allocate<int>(4);
  module.launch("locate", grid, indices, seen);
  EXPECT_TRUE(indices.download() == counting<int>(count));
  EXPECT_EQ(seen.download(), (Ints{sizes[0], sizes[1], sizes[2], count}));
}

TEST_P(Launch, ItemsRunsExactlyThatMany) {
  const KernelModule module = load("basics.cl");
  expect_exact_grid(gpu(), module, Grid::items(1), {1, 1, 1});
  expect_exact_grid(gpu(), module, Grid::items(1009), {1009, 1, 1});
  expect_exact_grid(gpu(), module, Grid::items(37, 19), {37, 19, 1});
  expect_exact_grid(gpu(), module, Grid::items(5, 7, 11), {5, 7, 11});
  expect_exact_grid(gpu(), module, Grid::items(3, 70001), {3, 70001, 1});
}

TEST_P(Launch, GridsComeFromShapesAndBlocks) {
  const KernelModule module = load("basics.cl");
  expect_exact_grid(gpu(), module, Grid::over(gpu().allocate<int>({2, 3, 4})), {4, 3, 2});
  expect_exact_grid(gpu(), module, Grid::blocks(2, 3).threads(4, 2, 2), {8, 6, 2});
  expect_exact_grid(gpu(), module, Grid::items(12, 4).threads(3, 2), {12, 4, 1});
}

TEST_P(Launch, BadGridsAreRefused) {
  const KernelModule module = load("basics.cl");
  const auto x = gpu().upload(Ints{1, 2});
  EXPECT_REFUSED("negative", module.launch("twice", Grid::items(-1), x));
  EXPECT_REFUSED("do not divide", module.launch("twice", Grid::items(10).threads(4), x));
  EXPECT_REFUSED("block size", module.launch("twice", Grid::blocks(1), x));
  EXPECT_REFUSED("threads", module.launch("twice", Grid::blocks(1).threads(1 << 20), x));
  EXPECT_REFUSED("blocks", module.launch("twice", Grid::blocks(1, 1 << 20).threads(1), x));
  EXPECT_REFUSED("shared memory", module.launch("twice", Grid::items(2).shared_bytes(1 << 30), x));
  EXPECT_EQ(x.download(), (Ints{1, 2}));
}

TEST_P(Launch, BarriersWorkWithStaticLocalMemory) {
  const KernelModule module = load("features.cl");
  const auto x = gpu().upload(counting<int>(128));
  const auto sums = gpu().allocate<int>(2);
  EXPECT_REFUSED("block size", module.launch("sum_static", Grid::items(128), x, sums));
  module.launch("sum_static", Grid::items(128).threads(64), x, sums);
  EXPECT_EQ(sums.download(), (Ints{2016, 6112}));
}

TEST_P(Launch, DynamicLocalMemoryComesFromTheGridOrAnArgument) {
  const KernelModule module = load("features.cl");
  const auto x = gpu().upload(counting<int>(128));
  const auto sums = gpu().allocate<int>(3);
  module.launch("sum_dynamic", Grid::blocks(2).threads(64).shared_bytes(256), x, sums);
  module.launch("sum_dynamic", Grid::blocks(1).threads(128), x, LocalMemory{512}, sums.slice(2, 1));
  EXPECT_EQ(sums.download(), (Ints{2016, 6112, 8128}));
  EXPECT_REFUSED("local", module.launch("sum_dynamic", Grid::blocks(2).threads(64), x, sums));
}

TEST_P(Launch, SeveralLocalArraysStayApart) {
  const auto x = gpu().upload(counting<int>(6));
  load("features.cl").launch("two_locals", Grid::blocks(2).threads(3), x, LocalMemory{3}, LocalMemory{12});
  EXPECT_EQ(x.download(), (Ints{3, 2, 1, 6, 5, 4}));
}

TEST_P(Launch, ConstantParametersTakeAnyView) {
  const auto x = gpu().upload(Ints{2, 0, 1});
  const auto table = gpu().upload(counting<int>(1000000)).slice(999001, 3);
  load("features.cl").launch("look_up", Grid::over(x), x, table);
  EXPECT_EQ(x.download(), (Ints{999003, 999001, 999002}));
}

TEST_P(Launch, AtomicsCountEveryItem) {
  const auto bins = gpu().allocate<int>(4);
  load("features.cl").launch("histogram", Grid::items(10001), gpu().upload(counting<int>(10001)), bins);
  EXPECT_EQ(bins.download(), (Ints{2501, 2500, 2500, 2500}));
}

TEST_P(Launch, VectorsPassByPointerAndByValue) {
  const KernelModule module = load("features.cl");
  const auto x = gpu().upload(counting<float>(8));
  const std::array<float, 4> offset = {10, 20, 30, 40};
  module.launch("reverse_lanes", Grid::items(2), x, offset);
  EXPECT_EQ(x.download(), (Floats{13, 22, 31, 40, 17, 26, 35, 44}));
  EXPECT_REFUSED("multiple of 16", module.launch("reverse_lanes", Grid::items(1), x.slice(1, 4), offset));
}

TEST_P(Launch, DoublesAndBuiltInFunctionsMatchTheHost) {
  const auto x = noise<double>(100);
  const auto y = gpu().allocate<double>(100);
  const auto z = gpu().allocate<float>(100);
  load("features.cl").launch("functions", Grid::items(100), gpu().upload(x), y, z);
  const auto doubles = y.download();
  const auto floats = z.download();
  for (int i = 0; i < 100; ++i) {
    EXPECT_NEAR(doubles[i], std::sin(x[i]) * std::exp(x[i]) + std::sqrt(std::abs(x[i])), 1e-14);
    EXPECT_NEAR(floats[i], std::hypot(std::cos(x[i]), std::log(2 + x[i])), 1e-6);
  }
}

TEST_P(Launch, AnUnknownNameListsTheKnownOnes) {
  const KernelModule module = load("basics.cl");
  EXPECT_EQ(module.kernel_names().size(), 7U);
  EXPECT_REFUSED("saxpy", module.launch("thrice", Grid::items(1)));
}

}  // namespace
}  // namespace tercet::testing
