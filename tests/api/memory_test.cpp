#include <algorithm>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Memory);

template <class T>
void expect_round_trip(const Device& gpu, const std::vector<T>& values) {
  EXPECT_EQ(gpu.upload(values).download(), values);
}

TEST_P(Memory, EveryElementTypeRoundTrips) {
  expect_round_trip<std::int8_t>(gpu(), {-128, 127});
  expect_round_trip<std::uint8_t>(gpu(), {0, 255});
  expect_round_trip<std::int16_t>(gpu(), {-32768, 32767});
  expect_round_trip<std::uint16_t>(gpu(), {0, 65535});
  expect_round_trip<std::int32_t>(gpu(), {INT32_MIN, INT32_MAX});
  expect_round_trip<std::uint32_t>(gpu(), {0, UINT32_MAX});
  expect_round_trip<std::int64_t>(gpu(), {INT64_MIN, INT64_MAX});
  expect_round_trip<std::uint64_t>(gpu(), {0, UINT64_MAX});
  expect_round_trip<float>(gpu(), {1.5F, -1e-40F});
  expect_round_trip<double>(gpu(), {1e300, -2.5});
  expect_round_trip<ComplexF>(gpu(), {{1, 2}, {3, 4}});
  expect_round_trip<ComplexD>(gpu(), {{1, 2}, {3, 4}});
}

TEST_P(Memory, CopiesOfEverySizeRoundTrip) {
  for (const std::int64_t count : {1, 1000, 16385, 65537, 300007, 2500009, 10000019}) {
    EXPECT_TRUE(gpu().upload(counting<int>(count)).download() == counting<int>(count)) << count;
  }
  EXPECT_LT(gpu().memory_usage().staging_bytes, 128 << 20);
}

TEST_P(Memory, AllocateGivesZerosEvenFromThePool) {
  gpu().upload(counting<int>(1000, 1)).close();
  EXPECT_EQ(gpu().allocate<int>(1000).download(), Ints(1000));
}

TEST_P(Memory, AnUploadHasFinishedWithTheArray) {
  for (const std::int64_t count : {100, 3000000}) {
    Ints values(count, 1);
    const auto x = gpu().upload(values);
    std::ranges::fill(values, 2);
    EXPECT_TRUE(x.download() == Ints(count, 1)) << count;
  }
}

TEST_P(Memory, CopiesTakeOffsetsAndCounts) {
  const auto x = gpu().allocate<int>(6);
  const Ints source = counting<int>(8);
  x.slice(1, 3).copy_from(std::span(source).subspan(5, 3));
  Ints result(8, -1);
  x.slice(2, 4).copy_to(std::span(result).subspan(1, 4));
  EXPECT_EQ(result, (Ints{-1, 6, 7, 0, 0, -1, -1, -1}));
}

TEST_P(Memory, ADestinationMayBeLongerButNotShorter) {
  const auto x = gpu().upload(Ints{1, 2, 3});
  const auto longer = gpu().upload(Ints{9, 9, 9, 9});
  x.copy_to(longer);
  longer.copy_from(Ints{5});
  EXPECT_EQ(longer.download(), (Ints{5, 2, 3, 9}));

  Ints shorter(2);
  EXPECT_REFUSED("only 2", x.copy_to(shorter));
  EXPECT_REFUSED("only 3", x.copy_from(Ints(4)));
  EXPECT_REFUSED("only 3", longer.copy_to(x));
  EXPECT_EQ(x.download(), (Ints{1, 2, 3}));
}

TEST_P(Memory, OverlappingCopiesMoveTheOldValues) {
  const auto x = gpu().upload(counting<int>(6));
  x.slice(0, 4).copy_to(x.slice(2, 4));
  EXPECT_EQ(x.download(), (Ints{0, 1, 0, 1, 2, 3}));
  x.slice(1, 5).copy_to(x);
  EXPECT_EQ(x.download(), (Ints{1, 0, 1, 2, 3, 3}));
}

TEST_P(Memory, FillSetsAViewAlone) {
  const auto ints = gpu().allocate<int>(5);
  ints.slice(1, 3).fill(0x01020304);
  EXPECT_EQ(ints.download(), (Ints{0, 0x01020304, 0x01020304, 0x01020304, 0}));

  const auto shorts = gpu().allocate<std::int16_t>(3);
  shorts.slice(1, 1).fill(258);
  EXPECT_EQ(shorts.download(), (std::vector<std::int16_t>{0, 258, 0}));

  const auto doubles = gpu().allocate<double>(3);
  doubles.slice(1, 2).fill(0.1);
  EXPECT_EQ(doubles.download(), (std::vector<double>{0, 0.1, 0.1}));

  const auto pairs = gpu().allocate<ComplexD>(2);
  pairs.slice(1, 1).fill({1, -2});
  EXPECT_EQ(pairs.download(), (std::vector<ComplexD>{0, {1, -2}}));
}

TEST_P(Memory, EmptyBuffersDoNothing) {
  const auto empty = gpu().allocate<int>({0, 5});
  empty.copy_from(Ints{});
  empty.fill(1);
  empty.copy_to(gpu().upload(Ints{}));
  load("basics.cl").launch("twice", Grid::over(empty), empty);
  EXPECT_EQ(empty.download(), Ints{});
  EXPECT_EQ(gpu().upload(Ints{1}).slice(1, 0).download(), Ints{});
  empty.close();
}

TEST_P(Memory, BadSizesAreRefused) {
  EXPECT_REFUSED("negative", gpu().allocate<int>(-1));
  EXPECT_REFUSED("64 bits", gpu().allocate<int>({std::int64_t{1} << 40, std::int64_t{1} << 40}));
  EXPECT_REFUSED("64 bits", gpu().allocate<int>(std::int64_t{1} << 62));
}

TEST_P(Memory, BuffersGoBeyondFourGibibytes) {
  constexpr std::int64_t far = (std::int64_t{1} << 32) + 1;
  if (gpu().info().max_allocation_bytes < far + 7) GTEST_SKIP() << "the device's buffers are smaller";
  const auto x = gpu().allocate_uninitialized<std::uint8_t>(far + 7);
  x.slice(0, 8).fill(7);
  load("basics.cl").launch("poke", Grid::items(1), x, far, 42);
  EXPECT_EQ(x.slice(far, 1).download()[0], 42);
  EXPECT_EQ(x.slice(1, 1).download()[0], 7);
}

TEST_P(Memory, RegionsCopyBetweenArraysAndBuffers) {
  const auto image = gpu().allocate<int>({3, 4});
  image.copy_region_from(counting<int>(10), {2, 5}, {{2, 2}, {0, 3}, {1, 1}});
  EXPECT_EQ(image.download(), (Ints{0, 0, 0, 0, 0, 3, 4, 0, 0, 8, 9, 0}));

  Ints result(6, -1);
  image.copy_region_to(result, {2, 3}, {{2, 2}, {1, 1}, {0, 1}});
  EXPECT_EQ(result, (Ints{-1, 3, 4, -1, 8, 9}));
  EXPECT_REFUSED("leaves the source", image.copy_region_to(result, {2, 3}, {{2, 2}, {2, 1}, {}}));
}

TEST_P(Memory, RegionsCopyInThreeDimensions) {
  const auto source = gpu().upload(counting<int>(25, -1)).slice(1, 24).reshape({2, 3, 4});
  const auto target = gpu().allocate<int>({2, 2, 3});
  source.copy_region_to(target, {{2, 2, 2}, {0, 1, 2}, {0, 0, 1}});
  EXPECT_EQ(target.download(), (Ints{0, 6, 7, 0, 10, 11, 0, 18, 19, 0, 22, 23}));
  target.copy_region_to(target, {{2, 2, 2}, {0, 0, 1}, {}});
  EXPECT_EQ(target.download(), (Ints{6, 7, 7, 10, 11, 11, 18, 19, 19, 22, 23, 23}));
}

TEST_P(Memory, BuffersCopyToOtherDevices) {
  const auto x = gpu().upload(counting<int>(100000));
  for (const std::string& selector : {std::string("emulator"), GetParam()}) {
    const auto there = Device::open(selector).allocate<int>(100000);
    const auto back = gpu().allocate<int>(99999);
    x.copy_to(there);
    there.slice(1, 99999).copy_to(back);
    EXPECT_TRUE(back.download() == counting<int>(99999, 1)) << selector;
  }
}

}  // namespace
}  // namespace tercet::testing
