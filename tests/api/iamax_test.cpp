#include <cmath>

#include "support/suite.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Iamax);

template <class T>
std::int64_t reference(const std::vector<T>& values, std::int64_t first, std::int64_t count, std::int64_t stride,
                       int sign) {
  const auto rank = [&](std::int64_t i) {
    const T value = values[first + i * stride];
    return sign * (std::abs(std::real(value)) + std::abs(std::imag(value)));
  };
  std::int64_t best = 0;
  for (std::int64_t i = 1; i < count; ++i) best = rank(i) > rank(best) ? i : best;
  return best + 1;
}

template <class T>
void check_against_a_loop(const Device& gpu) {
  const auto values = noise<T>(300010);
  const auto x = gpu.upload(values);
  for (const std::int64_t count : {1, 2, 7, 1000, 8193, 100003}) {
    for (const auto& [first, stride] : {std::pair{0, 1}, {1, 1}, {3, 1}, {2, 3}}) {
      SCOPED_TRACE(::testing::Message() << count << " from " << first << " at stride " << stride);
      const auto view = x.slice(first, x.size() - first);
      EXPECT_EQ(gpu.blas().iamax(view, count, stride), reference(values, first, count, stride, 1));
      EXPECT_EQ(gpu.blas().iamin(view, count, stride), reference(values, first, count, stride, -1));
    }
  }
}

TEST_P(Iamax, RealTypesMatchALoop) {
  check_against_a_loop<float>(gpu());
  check_against_a_loop<double>(gpu());
}

TEST_P(Iamax, ComplexTypesMatchALoop) {
  check_against_a_loop<ComplexF>(gpu());
  check_against_a_loop<ComplexD>(gpu());
}

TEST_P(Iamax, FollowsTheRulesOfBlas) {
  const Blas blas = gpu().blas();
  EXPECT_EQ(blas.iamax(gpu().upload(Floats{1, 5, -5})), 2);
  EXPECT_EQ(blas.iamax(gpu().upload(Floats{1, 0, 2, 0, 3}), 3, 2), 3);
  EXPECT_EQ(blas.iamax(gpu().upload(std::vector<ComplexF>{3, {2, 2}})), 2);
  EXPECT_EQ(blas.iamax(gpu().upload(Floats{0, 0, 0})), 1);
  EXPECT_EQ(blas.iamax(gpu().upload(Floats{})), 0);
  EXPECT_EQ(blas.iamin(gpu().upload(Floats{3, -1, 1, INFINITY})), 2);
  EXPECT_EQ(blas.iamin(gpu().upload(Floats{INFINITY, INFINITY})), 1);
}

TEST_P(Iamax, TheFirstNanWins) {
  EXPECT_EQ(gpu().blas().iamax(gpu().upload(Floats{0, NAN, 2})), 2);
  EXPECT_EQ(gpu().blas().iamax(gpu().upload(Floats{INFINITY, -NAN, NAN})), 2);
  EXPECT_EQ(gpu().blas().iamin(gpu().upload(Floats{0, 1, NAN})), 3);
}

TEST_P(Iamax, TheFirstOfEqualsWinsAcrossBlocks) {
  const auto x = gpu().allocate<float>(1000003);
  for (const std::int64_t place : {1000002, 700001, 65536, 5}) {
    x.slice(place, 1).fill(place % 2 == 0 ? 4 : -4);
    EXPECT_EQ(gpu().blas().iamax(x), place + 1);
  }
}

TEST_P(Iamax, SearchesAWholeMatrixThroughACast) {
  Floats values = noise<float>(64 * 48);
  values[1234] = 1.5F;
  const auto matrix = gpu().upload(values).reshape({64, 48});
  EXPECT_EQ(gpu().blas().iamax(matrix.cast<float>(64 * 48)), 1235);
}

TEST_P(Iamax, CanLeaveItsResultOnTheDevice) {
  const auto x = gpu().upload(Floats{2, -9, 1});
  const auto results = gpu().upload(std::vector<std::int64_t>(3, -1));
  gpu().blas().iamax_into(x, results);
  gpu().blas().iamin_into(x, results.slice(1, 1));
  gpu().blas().iamax_into(x, results.slice(2, 1), {.count = 0});
  EXPECT_EQ(results.download(), (std::vector<std::int64_t>{2, 3, 0}));
}

TEST_P(Iamax, BadCountsAndTypesAreRefused) {
  const auto x = gpu().allocate<float>(5);
  EXPECT_REFUSED("stride 2", gpu().blas().iamax(x, 4, 2));
  EXPECT_REFUSED("stride 0", gpu().blas().iamax(x, 1, 0));
  EXPECT_REFUSED("count -1", gpu().blas().iamax(x, -1, 1));
  EXPECT_REFUSED("int32", gpu().blas().iamax(x.cast<int>()));
}

}  // namespace
}  // namespace tercet::testing
