#include <cmath>

#include "support/suite.h"

// The expected values are NumPy's and SciPy's.

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Layout);

/// What `work` makes of these values, in an output of `count` elements. Both are views at odd offsets.
template <class Work>
Ints result_of(const Device& gpu, const Ints& values, const Shape& shape, std::int64_t count, const Work& work) {
  const auto input = gpu.allocate<int>(shape.count() + 1).cast_at<int>(1, shape);
  const auto output = gpu.allocate<int>(count + 3).slice(3, count);
  input.copy_from(values);
  work(input, output);
  return output.download();
}

using View = const Buffer<int>&;

TEST_P(Layout, ShiftsOddAndEvenAxes) {
  const auto check = [&](const Ints& expected, const auto& work) {
    EXPECT_EQ(result_of(gpu(), counting<int>(6), {2, 3}, 6, work), expected);
  };
  check({5, 3, 4, 2, 0, 1}, [](View x, View y) { fft_shift(x, y); });
  check({4, 5, 3, 1, 2, 0}, [](View x, View y) { ifft_shift(x, y); });
  check({2, 0, 1, 5, 3, 4}, [](View x, View y) { fft_shift(x, y, {-1}); });
  check({4, 5, 3, 1, 2, 0}, [](View x, View y) { roll(x, y, {1, -1}); });
  check({2, 0, 1, 5, 3, 4}, [](View x, View y) { roll(x, y, {7}); });
  check({3, 4, 5, 0, 1, 2}, [](View x, View y) { roll_axis(x, y, 0, 1); });
}

TEST_P(Layout, WorksInPlace) {
  const auto x = gpu().upload(counting<int>(8));
  fft_shift(x.reshape({2, 4}), x);
  EXPECT_EQ(x.download(), Ints({6, 7, 4, 5, 2, 3, 0, 1}));
  ifft_shift(x.slice(1, 5), x.slice(1, 5));
  EXPECT_EQ(x.download(), Ints({6, 5, 2, 3, 7, 4, 0, 1}));
  roll_axis(x.reshape({2, 4}), x, 1, 1, 1);
  EXPECT_EQ(x.download(), Ints({6, 3, 5, 2, 7, 1, 4, 0}));
  transpose(x.slice(0, 6).reshape({2, 3}), x.slice(2, 6));
  EXPECT_EQ(x.download(), Ints({6, 3, 6, 2, 3, 7, 5, 1}));
}

TEST_P(Layout, TransposesAnyAxes) {
  EXPECT_EQ(result_of(gpu(), counting<int>(12), {2, 3, 2}, 12, [](View x, View y) { transpose(x, y, {2, 0, 1}); }),
            Ints({0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9, 11}));
  const Ints wide = result_of(gpu(), counting<int>(70 * 130), {70, 130}, 70 * 130,
                              [](View x, View y) { transpose(x, y.reshape({130, 70})); });
  for (int i = 0; i < 70 * 130; ++i) ASSERT_EQ(wide[i], i % 70 * 130 + i / 70);
}

TEST_P(Layout, PadsInEveryMode) {
  const auto padded = [&](PadMode mode) {
    return result_of(gpu(), {1, 2, 3}, 3, 12, [&](View x, View y) { pad(x, y, {{5, 4}}, mode); });
  };
  EXPECT_EQ(padded(PadMode::constant), Ints({0, 0, 0, 0, 0, 1, 2, 3, 0, 0, 0, 0}));
  EXPECT_EQ(padded(PadMode::edge), Ints({1, 1, 1, 1, 1, 1, 2, 3, 3, 3, 3, 3}));
  EXPECT_EQ(padded(PadMode::reflect), Ints({2, 1, 2, 3, 2, 1, 2, 3, 2, 1, 2, 3}));
  EXPECT_EQ(padded(PadMode::symmetric), Ints({2, 3, 3, 2, 1, 1, 2, 3, 3, 2, 1, 1}));
  EXPECT_EQ(padded(PadMode::wrap), Ints({2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1}));
}

TEST_P(Layout, PadsWithAConstantForEachSide) {
  EXPECT_EQ(result_of(gpu(), {5, 6}, {1, 2}, 15, [](View x, View y) { pad(x, y, {{1, 1, 1, 2}, {1, 2, 3, -4}}); }),
            Ints({3, 1, 1, -4, -4, 3, 5, 6, -4, -4, 3, 2, 2, -4, -4}));
  const auto pairs = gpu().allocate<ComplexF>(3);
  pad(gpu().upload(Floats{1, 2}).cast<ComplexF>(), pairs, {{1, 1, 0.5, -1}});
  EXPECT_EQ(pairs.cast<float>().download(), Floats({0.5, 0, 1, 2, -1, 0}));
}

TEST_P(Layout, GathersByIndexMaps) {
  const std::vector maps = {gpu().upload(Ints{1, 0}), gpu().upload(Ints{2, 2, -1, 0, 3})};
  EXPECT_EQ(result_of(gpu(), counting(6, 1), {2, 3}, 10, [&](View x, View y) { gather(x, maps, y); }),
            Ints({6, 6, 0, 4, 0, 3, 3, 0, 1, 0}));
}

TEST_P(Layout, FiltersByMedian) {
  const auto filtered = [&](int rows, int columns, PadMode border) {
    return result_of(gpu(), {9, 1, 8, 2, 3, 7, 4, 6, 5, 0, 11, 10}, {3, 4}, 12,
                     [&](View x, View y) { median_filter(x, y, rows, columns, border); });
  };
  EXPECT_EQ(filtered(3, 3, PadMode::symmetric), Ints({7, 7, 4, 4, 5, 5, 6, 6, 5, 5, 7, 10}));
  EXPECT_EQ(filtered(3, 3, PadMode::constant), Ints({0, 3, 2, 0, 1, 5, 6, 4, 0, 3, 4, 0}));
  EXPECT_EQ(filtered(2, 2, PadMode::edge), Ints({9, 9, 8, 8, 9, 7, 7, 6, 5, 5, 7, 10}));
  const auto row = gpu().upload(Floats{-1, NAN, -3, 2}).reshape({1, 4});
  median_filter(row, row, 1, 3);
  EXPECT_EQ(row.download(), Floats({-1, -1, 2, 2}));
}

TEST_P(Layout, TakesEmptyArraysAndStreams) {
  const auto empty = gpu().allocate<int>({2, 0});
  fft_shift(empty, empty);
  median_filter(empty, empty, 3, 3);
  const auto x = gpu().allocate<int>(4);
  const Recording recording = gpu().record([&](const Stream& stream) {
    pad(empty, x, {{1, 1, 7, 8}}, PadMode::constant, stream);
    transpose(x.reshape({2, 2}), x, {}, stream);
  });
  EXPECT_EQ(x.download(), Ints({0, 0, 0, 0}));
  recording.replay();
  EXPECT_EQ(x.download(), Ints({7, 7, 8, 8}));
}

TEST_P(Layout, RefusesBadArguments) {
  const auto x = gpu().allocate<int>({2, 3});
  const auto flat = gpu().allocate<int>(100);
  EXPECT_REFUSED("has the shape (3, 2)", transpose(x, x));
  EXPECT_REFUSED("at least 6 elements", fft_shift(x, flat.slice(0, 5)));
  EXPECT_REFUSED("holds int32", fft_shift(x, flat.cast<float>()));
  EXPECT_REFUSED("no axis -3", fft_shift(x, x, {-3}));
  EXPECT_REFUSED("named twice", transpose(x, flat, {1, -1}));
  EXPECT_REFUSED("name all 2", transpose(x, flat, {0}));
  EXPECT_REFUSED("3 shifts", roll(x, x, {1, 1, 1}));
  EXPECT_REFUSED("first index 4", roll_axis(x, x, 1, 1, 4));
  EXPECT_REFUSED("cannot add -1", pad(x, flat, {{-1, 0}}));
  EXPECT_REFUSED("cannot hold the value 0.5", pad(x, flat, {{1, 0, 0.5, 0}}));
  EXPECT_REFUSED("constant mode alone", pad(x, flat, {{1, 0, 1, 0}}, PadMode::edge));
  EXPECT_REFUSED("empty axis", pad(flat.slice(0, 0), flat, {{1, 0}}, PadMode::wrap));
  EXPECT_REFUSED("flat list", gather(x, {x}, flat));
  EXPECT_REFUSED("window of 0 by 3", median_filter(x, x, 0, 3));
  EXPECT_REFUSED("not an image", median_filter(flat, flat, 3, 3));
  flat.close();
  EXPECT_CLOSED(fft_shift(x, flat));
}

}  // namespace
}  // namespace tercet::testing
