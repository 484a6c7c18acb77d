// The distributions against their formulas in long double, fed with the bits that the published vectors vouch for.

#include <cmath>
#include <limits>
#include <numbers>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(RandomFormulas);

template <class Real, class Word>
void check_against_the_bits(const Device& gpu) {
  constexpr int word_bits = 8 * sizeof(Word);
  constexpr int digits = std::numeric_limits<Real>::digits;
  constexpr std::int64_t count = 50000;
  const RandomKey key{12345, 6, 0xfffffffe};
  const auto x = gpu.allocate<Real>(count);
  random_bits(x, key);
  const std::vector<Word> words = x.template cast<Word>().download();
  random_uniform(x, key);
  const std::vector<Real> uniform = x.download();
  random_normal(x, key);
  const std::vector<Real> normal = x.download();

  for (std::int64_t i = 0; i < count; ++i) {
    ASSERT_EQ(uniform[i], std::ldexp(static_cast<Real>(words[i] >> (word_bits - digits)), -digits));
    constexpr int dropped = std::is_same_v<Real, double> ? 11 : 0;
    const Real u = std::ldexp(static_cast<Real>(words[i & ~1] >> dropped) + 0.5L, dropped - word_bits);
    const long double radius = std::sqrt(-2 * std::log(static_cast<long double>(u)));
    const long double angle = std::ldexp(std::numbers::pi_v<long double> * words[i | 1], 1 - word_bits);
    ASSERT_LE(std::abs(normal[i] - radius * (i % 2 == 0 ? std::cos(angle) : std::sin(angle))),
              4 * radius * std::numeric_limits<Real>::epsilon());
  }
}

TEST_P(RandomFormulas, HoldInSinglePrecision) { check_against_the_bits<float, std::uint32_t>(gpu()); }

TEST_P(RandomFormulas, HoldInDoublePrecision) { check_against_the_bits<double, std::uint64_t>(gpu()); }

TEST_P(RandomFormulas, BitsAreOneSequenceOfBytesForEveryType) {
  const auto words = gpu().allocate<std::uint64_t>(20);
  const auto bytes = gpu().allocate<std::uint8_t>(101).slice(1, 100);
  const auto shorts = gpu().allocate<std::int16_t>(50);
  random_bits(words, {1, 2});
  random_bits(bytes, {1, 2, 37});
  random_bits(shorts, {1, 2, 8});
  EXPECT_EQ(bytes.download(), words.cast_at<std::uint8_t>(37, 100).download());
  EXPECT_EQ(shorts.download(), words.cast_at<std::int16_t>(8, 50).download());
}

}  // namespace
}  // namespace tercet::testing
