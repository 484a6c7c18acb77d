#include <algorithm>
#include <cmath>
#include <limits>

#include "support/suite.h"

namespace tercet::testing {
namespace {

using Longs = std::vector<std::int64_t>;

TERCET_DEVICE_SUITE(Reduce);

/// From -500 to 499, in no order.
Ints scattered(int count) {
  Ints values(count);
  for (int i = 0; i < count; ++i) values[i] = static_cast<int>((i + 1) * 2654435761U >> 8) % 1000 - 500;
  return values;
}

TEST_P(Reduce, IntegersMatchALoop) {
  const Ints values = scattered(140010);
  const auto x = gpu().upload(values);
  for (const auto& [first, count] : {std::pair{0, 1}, {3, 2}, {0, 4097}, {1, 12345}, {2, 140001}}) {
    const auto view = x.slice(first, count);
    const auto part = std::span(values).subspan(first, count);
    const std::int64_t total = std::accumulate(part.begin(), part.end(), std::int64_t{0});
    EXPECT_EQ(sum(view), total);
    EXPECT_EQ(mean(view), static_cast<double>(total) / count);
    EXPECT_EQ(min(view), std::ranges::min(part));
    EXPECT_EQ(max(view), std::ranges::max(part));
    EXPECT_EQ(argmin(view), std::ranges::min_element(part) - part.begin());
    EXPECT_EQ(argmax(view), std::ranges::max_element(part) - part.begin());
  }
}

TEST_P(Reduce, IntegerSumsAndProductsWiden) {
  EXPECT_EQ(sum(gpu().upload(std::vector<std::uint16_t>{65535, 65535})), 131070);
  EXPECT_EQ(sum(gpu().upload(Ints(3, 2'000'000'000))), 6'000'000'000);
  EXPECT_EQ(sum(gpu().upload(std::vector<std::int8_t>(1001, -128))), -128128);
  EXPECT_EQ(product(gpu().upload(Ints{100000, -100000, 3})), -30'000'000'000);
}

TEST_P(Reduce, FloatSumsKeepSmallTerms) {
  Floats values(100001, 0.25F);
  values[0] = 1e8F;
  const auto x = gpu().upload(values);
  EXPECT_NEAR(sum(x), 1e8 + 25000, 16);
  EXPECT_EQ(reduce_as<double>(x, Reduction::sum), 1e8 + 25000);
  EXPECT_EQ(mean(x.slice(1, 100000)), 0.25F);
  EXPECT_EQ(sum(gpu().upload(Floats{1, INFINITY, 2})), INFINITY);
}

TEST_P(Reduce, EveryRunGivesTheSameBits) {
  const auto x = gpu().upload(noise<float>(140001));
  const float first = sum(x);
  for (int run = 0; run < 3; ++run) EXPECT_EQ(sum(x), first);
}

TEST_P(Reduce, ComplexNumbersAddAndMultiply) {
  const auto z = gpu().upload(std::vector<ComplexD>{{1, 2}, {3, -1}, {2, 2}});
  EXPECT_EQ(sum(z), ComplexD(6, 3));
  EXPECT_EQ(product(z), ComplexD(0, 20));
  EXPECT_EQ(mean(gpu().upload(std::vector<ComplexF>{{1, 2}, {3, -1}})), ComplexF(2, 0.5));
}

TEST_P(Reduce, ExtremesFollowNumPy) {
  EXPECT_EQ(max(gpu().upload(Floats{-3, -1, -2})), -1);
  EXPECT_EQ(argmax(gpu().upload(Floats{-0.0F, 0, -1})), 0);
  EXPECT_EQ(argmax(gpu().upload(Floats{-INFINITY, -INFINITY})), 0);
  const auto x = gpu().upload(Floats{1, INFINITY, NAN, NAN});
  EXPECT_TRUE(std::isnan(max(x)));
  EXPECT_EQ(argmax(x), 2);
  EXPECT_EQ(max(gpu().upload(std::vector<std::uint8_t>{1, 200, 7})), 200);
}

TEST_P(Reduce, AlongEachAxisMatchesALoop) {
  for (const Shape& shape : {Shape{5, 37, 11}, Shape{1, 50000, 3}, Shape{3, 1, 2051}}) {
    const Ints values = scattered(static_cast<int>(shape.count()));
    const auto x = gpu().upload(values).reshape(shape);
    for (std::int64_t axis = 2, inner = 1; axis >= 0; inner *= shape[axis--]) {
      const std::int64_t length = shape[axis];
      Longs sums(shape.count() / length);
      Longs places(sums.size());
      for (std::int64_t i = 0; i < std::ssize(sums); ++i) {
        const auto at = [&](std::int64_t k) { return values[(i / inner * length + k) * inner + i % inner]; };
        for (std::int64_t k = 0; k < length; ++k) {
          sums[i] += at(k);
          if (at(k) > at(places[i])) places[i] = k;
        }
      }
      const auto out = gpu().allocate<std::int64_t>(std::ssize(sums));
      reduce_along(x, out, Reduction::sum, axis);
      EXPECT_EQ(out.download(), sums) << to_string(shape) << axis;
      reduce_along(x, out, Reduction::argmax, axis - 3);
      EXPECT_EQ(out.download(), places) << to_string(shape) << axis;
    }
  }
}

TEST_P(Reduce, ResultsCanStayOnTheDevice) {
  const auto x = gpu().upload(Floats{1, 2, 3, 4, 5, 9});
  const auto out = gpu().upload(Floats{0, 0, 0, -1});
  const Recording recording = gpu().record([&](const Stream& stream) {
    reduce_into(x, out, Reduction::mean, stream);
    reduce_along(x.reshape({2, 3}), out.slice(1, 2).reshape({2, 1}), Reduction::max, 1, stream);
    EXPECT_REFUSED("cannot be recorded", sum(x, stream));
  });
  recording.replay();
  EXPECT_EQ(out.download(), (Floats{4, 3, 9, -1}));
  reduce_into(x, x.slice(2, 1), Reduction::mean);
  EXPECT_EQ(x.download(), (Floats{1, 2, 4, 4, 5, 9}));
}

TEST_P(Reduce, AnExpressionIsReducedWithoutBeingStored) {
  const auto x = gpu().upload(Floats{1, 2, 3});
  const auto y = gpu().upload(Floats{1, 7, 1});
  EXPECT_EQ(map_reduce<double>("abs(x - y)", {x, y}, Reduction::max), 5);
  EXPECT_EQ(map_reduce<std::int64_t>("x > limit", {x, 1.5}, Reduction::sum), 2);
}

TEST_P(Reduce, OfNothingIsNeutralOrRefused) {
  const auto none = gpu().allocate<int>(0);
  EXPECT_EQ(sum(none), 0);
  EXPECT_EQ(product(none), 1);
  EXPECT_REFUSED("no elements have no max", max(none));
  const auto out = gpu().upload(Longs{7, 7});
  reduce_along(none.reshape({2, 0}), out, Reduction::max, 0);
  EXPECT_EQ(out.download(), (Longs{7, 7}));
  reduce_along(none.reshape({2, 0}), out, Reduction::sum, 1);
  EXPECT_EQ(out.download(), (Longs{0, 0}));
  inclusive_sum(none, none);
}

TEST_P(Reduce, PrefixSumsMatchALoop) {
  const Ints values = scattered(270010);
  const auto x = gpu().upload(values);
  for (const auto& [first, count] : {std::pair{0, 1}, {0, 1000}, {1, 8193}, {0, 270001}}) {
    const auto part = std::span(values).subspan(first, count);
    Longs expected(count + 1, -1);
    std::inclusive_scan(part.begin(), part.end(), expected.begin(), std::plus(), std::int64_t{0});
    const auto out = gpu().upload(Longs(count + 1, -1));
    inclusive_sum(x.slice(first, count), out);
    EXPECT_EQ(out.download(), expected) << count;
  }
  Ints expected = values;
  std::exclusive_scan(values.begin() + 3, values.end(), expected.begin() + 3, 0);
  exclusive_sum(x.slice(3, x.size() - 3), x.slice(3, x.size() - 3));
  EXPECT_EQ(x.download(), expected);
}

TEST_P(Reduce, FloatPrefixSumsDoNotDrift) {
  const auto x = gpu().upload(Floats(100000, 0.1F));
  inclusive_sum(x, x);
  const Floats sums = x.download();
  for (int i = 0; i < 100000; i += 997) EXPECT_NEAR(sums[i] / (0.1F * (i + 1.0)), 1, 1e-6) << i;
}

TEST_P(Reduce, HistogramsMatchALoop) {
  const Ints values = scattered(70001);
  const auto x = gpu().upload(values);
  for (const auto& [bins, width] : {std::pair{100, 4}, {7, 49}, {9000, 1}}) {
    Longs expected(bins);
    for (const int value : values) {
      if (value >= -100 && value + 100 <= bins * width) ++expected[std::min((value + 100) / width, bins - 1)];
    }
    const auto counts = gpu().upload(Longs(bins, 5));
    histogram(x, counts, -100, bins * width - 100);
    EXPECT_EQ(counts.download(), expected) << bins;
  }
}

TEST_P(Reduce, HistogramBinsFollowNumPy) {
  const auto counts = gpu().allocate<int>(4);
  histogram(gpu().upload(Floats{0, 0.24F, 0.25F, 0.75F, 1, 1.01F, -0.01F, NAN, INFINITY}), counts, 0, 1);
  EXPECT_EQ(counts.download(), (Ints{2, 1, 0, 2}));
  histogram(gpu().upload(std::vector<std::uint8_t>{0, 63, 64, 255, 255}), counts, 0, 256);
  EXPECT_EQ(counts.download(), (Ints{2, 1, 0, 2}));
  histogram(gpu().upload(Floats{}), counts, 0, 1);
  EXPECT_EQ(counts.download(), Ints(4));
}

TEST_P(Reduce, BadArgumentsAreRefused) {
  const auto x = gpu().allocate<float>({2, 3});
  const auto out = gpu().upload(Floats{7, 7});
  const auto counts = out.cast<int>();
  EXPECT_REFUSED("no axis 2", reduce_along(x, out, Reduction::sum, 2));
  EXPECT_REFUSED("needs (3)", reduce_along(x, out, Reduction::sum, 0));
  EXPECT_REFUSED("use int64", reduce_into(x, out, Reduction::argmax));
  EXPECT_REFUSED("floating-point", reduce_into(x, counts, Reduction::sum));
  EXPECT_REFUSED("no reduction 99", reduce_into(x, out, std::bit_cast<Reduction>(std::uint8_t{99})));
  EXPECT_REFUSED("no order", argmax(x.cast<ComplexF>()));
  EXPECT_REFUSED("no operand is a buffer", map_reduce<double>("a", {1}, Reduction::sum));
  EXPECT_REFUSED("needs (2, 3)", inclusive_sum(x, out));
  EXPECT_REFUSED("floating-point", exclusive_sum(out, counts));
  EXPECT_REFUSED("finite range", histogram(x, counts, 1, 1));
  EXPECT_REFUSED("finite range", histogram(x, counts, 0, NAN));
  EXPECT_REFUSED("bins, not 0", histogram(x, counts.slice(0, 0), 0, 1));
  EXPECT_REFUSED("use int64", histogram(x, out, 0, 1));
  EXPECT_REFUSED("another device", reduce_into(x, Device::open("emulator").allocate<float>(1), Reduction::sum));
  x.close();
  EXPECT_CLOSED(reduce_into(x, out, Reduction::sum));
  EXPECT_EQ(out.download(), (Floats{7, 7}));
}

}  // namespace
}  // namespace tercet::testing
