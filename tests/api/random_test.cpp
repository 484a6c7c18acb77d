#include <algorithm>
#include <cmath>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Random);

using Words = std::vector<std::uint32_t>;

TEST_P(Random, MatchesThePublishedVectors) {
  // Random123's kat_vectors for philox4x32-10. The offset of a 16-byte element counts the generator's blocks.
  const auto block = [&](const RandomKey& key) {
    const auto x = gpu().allocate<ComplexD>(1);
    random_bits(x, key);
    return x.cast<std::uint32_t>().download();
  };
  EXPECT_EQ(block({0, 0, 0}), Words({0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}));
  EXPECT_EQ(block({~0ULL, ~0ULL, ~0ULL}), Words({0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}));
  EXPECT_EQ(block({0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88}),
            Words({0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

TEST_P(Random, IsTheSameOnEveryDevice) {
  const Device emulator = Device::open("emulator:fast");
  const auto drawn = [](const Device& device) {
    const auto x = device.allocate<int>(40000);
    random_uniform(x.cast_at<float>(0, 10000), {1, 2}, -3, 7);
    random_normal(x.cast_at<float>(10000, 10000), {1, 3}, 0.1, 3);
    random_uniform(x.cast_at<double>(10000, 5000), {1, 4}, -3, 7);
    random_normal(x.cast_at<double>(15000, 5000), {1, 5}, 0.1, 3);
    return x.download();
  };
  EXPECT_EQ(drawn(gpu()), drawn(emulator));
}

TEST_P(Random, PiecesMakeTheSameSequence) {
  const Stream stream = gpu().create_stream();
  const auto whole = gpu().allocate<float>(1001);
  const auto pieces = gpu().allocate<float>(1002).slice(1, 1001);
  random_normal(whole, {7, 1});
  random_normal(pieces.slice(0, 3), {7, 1, 0}, 0, 1, stream);
  random_normal(pieces.slice(3, 998), {7, 1, 3}, 0, 1, stream);
  EXPECT_EQ(pieces.download(stream), whole.download());
  random_normal(whole, {7, 2});
  EXPECT_NE(pieces.download(stream), whole.download());
}

TEST_P(Random, HasTheMomentsAskedFor) {
  const auto x = gpu().allocate<ComplexD>(20000);
  const auto moment = [&](double centre, int power) {
    double sum = 0;
    for (const double value : x.cast<double>().download()) sum += std::pow(value - centre, power);
    return sum / 40000;
  };
  random_normal(x, {1}, 5, 2);
  EXPECT_NEAR(moment(5, 1), 0, 0.04);
  EXPECT_NEAR(moment(5, 2), 4, 0.12);
  EXPECT_NEAR(moment(5, 4), 48, 3.2);
  random_uniform(x, {1}, 2, 8);
  EXPECT_NEAR(moment(5, 1), 0, 0.04);
  EXPECT_NEAR(moment(5, 2), 3, 0.06);
}

TEST_P(Random, NeverGivesTheUpperBound) {
  const auto x = gpu().allocate<float>(100);
  random_uniform(x, {1}, 1, std::nextafter(1.0F, 2.0F));
  EXPECT_EQ(x.download(), Floats(100, 1));
}

TEST_P(Random, RefusesBadArguments) {
  const auto x = gpu().allocate<float>(4);
  random_uniform(x.slice(0, 0), {1});
  EXPECT_REFUSED("holds int32", random_uniform(x.cast<int>(), {1}));
  EXPECT_REFUSED("from 2 to 2", random_uniform(x, {1}, 2, 2));
  EXPECT_REFUSED("no range of float32", random_uniform(x, {1}, 0, 1e39));
  EXPECT_REFUSED("deviation -1", random_normal(x, {1}, 0, -1));
  EXPECT_REFUSED("finite", random_normal(x, {1}, NAN, 1));
  EXPECT_EQ(x.download(), Floats(4, 0));
}

}  // namespace
}  // namespace tercet::testing
