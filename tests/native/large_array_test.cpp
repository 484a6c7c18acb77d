// The generic array kernels in every type, and at sizes that only a GPU gets through quickly.

#include <algorithm>
#include <cmath>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(LargeArrays);

constexpr std::array ordered_types = {
    ElementType::int8,   ElementType::int16,  ElementType::int32,  ElementType::int64,   ElementType::uint8,
    ElementType::uint16, ElementType::uint32, ElementType::uint64, ElementType::float32, ElementType::float64};

/// From 1 to 100, which every type holds.
Ints small_numbers(std::int64_t count) {
  std::mt19937 engine(7);
  Ints values(count);
  for (int& value : values) value = 1 + static_cast<int>(engine() % 100);
  return values;
}

std::vector<double> as_doubles(const Device& gpu, const AnyBuffer& x) {
  const auto wide = gpu.allocate<double>(x.size());
  convert(x, wide);
  return wide.download();
}

TEST_P(LargeArrays, EveryTypeMatchesALoop) {
  if (!gpu().info().is_gpu && GetParam() != "emulator") GTEST_SKIP() << "so many variants are slow to compile here";
  const std::int64_t count = gpu().info().is_gpu ? 3'000'017 : 20'011;
  Ints values = small_numbers(count);
  values[count / 3] = 0;
  std::vector<double> sums(count);
  std::inclusive_scan(values.begin(), values.end(), sums.begin(), std::plus(), 0.0);
  Ints expected_counts(25);
  for (const int value : values) ++expected_counts[std::min(value / 4, 24)];

  const auto source = gpu().upload(values);
  const auto counts = gpu().allocate<int>(25);
  for (const ElementType type : ordered_types) {
    SCOPED_TRACE(to_string(element_of(type)));
    const AnyBuffer x = gpu().allocate(element_of(type), count + 3).slice(3, count);
    convert(source, x);
    EXPECT_EQ(reduce_as<double>(x, Reduction::sum), sums.back());
    EXPECT_EQ(reduce_as<double>(x, Reduction::max), 100);
    EXPECT_EQ(argmin(x), count / 3);
    histogram(x, counts, 0, 100);
    EXPECT_EQ(counts.download(), expected_counts);

    const bool is_floating = type >= ElementType::float32;
    const AnyBuffer out = gpu().allocate(is_floating ? element_of<double>() : element_of<int>(), count);
    inclusive_sum(x, out);
    EXPECT_TRUE(as_doubles(gpu(), out) == sums);
  }
}

TEST_P(LargeArrays, HistogramEdgesAreThoseOfLinspace) {
  constexpr int bins = 1000;
  const double step = (0.7 - -0.1) / bins;
  std::vector<double> values;
  for (int i = 1; i < bins; ++i) {
    const double edge = i * step + -0.1;
    values.insert(values.end(), {edge, std::nextafter(edge, -1.0)});
  }
  const auto counts = gpu().allocate<int>(bins);
  histogram(gpu().upload(values), counts, -0.1, 0.7);
  Ints expected(bins, 2);
  expected.front() = expected.back() = 1;
  EXPECT_EQ(counts.download(), expected);
}

TEST_P(LargeArrays, ComplexPrefixSumsMatchALoop) {
  const auto values = noise<ComplexD>(10007);
  const auto z = gpu().upload(values);
  exclusive_sum(z, z);
  ComplexD before = 0;
  double error = 0;
  for (std::size_t i = 0; const ComplexD sum : z.download()) {
    error = std::max(error, std::abs(sum - before));
    before += values[i++];
  }
  EXPECT_LT(error, 1e-11);
}

TEST_P(LargeArrays, ManyExpressionsOutliveTheirCache) {
  if (GetParam() != "emulator") GTEST_SKIP() << "the cache is the same on every device";
  const auto x = gpu().upload(Ints{0});
  const Recording first = gpu().record([&](const Stream& stream) { map("x + 1000", {x}, x, stream); });
  // Each spelling has its own entry, and all are one file on disk.
  for (int i = 0; i < 600; ++i) map("x + 1" + std::string(i, ' '), {x}, x);
  first.replay();
  EXPECT_EQ(x.download(), Ints{1600});
}

TEST_P(LargeArrays, SumsOfABillionFloatsStayAccurate) {
  if (!gpu().info().is_gpu || gpu().info().max_allocation_bytes < 1LL << 32) GTEST_SKIP() << "it needs a large GPU";
  const auto x = gpu().allocate<float>(1 << 30);
  x.fill(0.1F);
  const double exact = 0.1F * static_cast<double>(x.size());
  EXPECT_NEAR(sum(x) / exact, 1, 2e-7);
  map("index() % 1000 + 0.5", {}, x);
  const std::int64_t rest = x.size() % 1000;
  const double total = 500.0 * static_cast<double>(x.size() - rest) + 0.5 * static_cast<double>(rest * rest);
  EXPECT_NEAR(sum(x) / total, 1, 2e-7);
  inclusive_sum(x, x);
  EXPECT_NEAR(x.slice(x.size() - 1, 1).download()[0] / total, 1, 5e-7);
}

TEST_P(LargeArrays, IndicesAndCountsPassThirtyTwoBits) {
  if (!gpu().info().is_gpu || gpu().info().max_allocation_bytes < 1LL << 33) GTEST_SKIP() << "it needs a large GPU";
  constexpr std::int64_t count = (1LL << 32) + 9;
  const auto x = gpu().allocate<std::uint8_t>(count);
  map("index() == last ? 3 : 1", {count - 1}, x);
  EXPECT_EQ(sum(x), count + 2);
  EXPECT_EQ(argmax(x), count - 1);
  const auto counts = gpu().allocate<std::int64_t>(2);
  histogram(x, counts, 0, 4);
  EXPECT_EQ(counts.download(), (std::vector<std::int64_t>{count - 1, 1}));
  exclusive_sum(x, x);
  EXPECT_EQ(map_reduce<std::int64_t>("x != index() % 256", {x}, Reduction::sum), 0);
}

TEST_P(LargeArrays, LongAxesAndPrefixSumsMatchTheirFormulas) {
  if (!gpu().info().is_gpu) GTEST_SKIP() << "it needs a GPU";
  constexpr std::int64_t side = 6001;
  const auto x = gpu().allocate<std::int64_t>({side, side});
  const auto sums = gpu().allocate<std::int64_t>(side);
  map("index()", {}, x);
  const auto differs = [](const AnyBuffer& result, const std::string& formula) {
    return map_reduce<std::int64_t>("x != " + formula + " + 0 * n", {result, side}, Reduction::sum);
  };
  reduce_along(x, sums, Reduction::sum, 0);
  EXPECT_EQ(differs(sums, "n * index() + n * n * (n - 1) / 2"), 0);
  reduce_along(x, sums, Reduction::sum, 1);
  EXPECT_EQ(differs(sums, "n * n * index() + n * (n - 1) / 2"), 0);
  inclusive_sum(x, x);
  EXPECT_EQ(differs(x, "index() * (index() + 1) / 2"), 0);
}

}  // namespace
}  // namespace tercet::testing
