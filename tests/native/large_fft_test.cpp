#include "support/dft.h"
#include "support/suite.h"

// Lengths at which the FFT libraries change algorithm or need several passes.

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(LargeFft);

/// One bin of the last transform in a batch, by the defining sum along one axis after another.
template <class T>
ComplexD bin_of(const std::vector<T>& signal, const Shape& lengths, const std::vector<std::int64_t>& bin) {
  std::vector<ComplexD> data(signal.end() - lengths.count(), signal.end());
  for (int axis = lengths.rank() - 1; axis >= 0; --axis) {
    const std::int64_t n = lengths[axis];
    std::vector<std::complex<long double>> sums(data.size() / n);
    for (std::int64_t j = 0; j < n; ++j) {
      const ComplexD root = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(j * bin[axis] % n) / n);
      for (std::size_t row = 0; row < sums.size(); ++row) sums[row] += data[row * n + j] * root;
    }
    data.assign(sums.begin(), sums.end());
  }
  return data.front();
}

/// Compares some bins with the defining sum, and every element of the round trip with the signal.
template <class T, class Spectral>
void check(const Device& gpu, const Shape& lengths, std::int64_t batch = 1) {
  constexpr bool is_single = std::is_same_v<Spectral, ComplexF>;
  constexpr double tolerance = is_single ? single_tolerance : double_tolerance;
  SCOPED_TRACE(to_string(lengths) + " of " + to_string(element_of<T>()));
  const FftPlan plan =
      gpu.plan_fft({is_single ? Precision::single : Precision::double_, std::is_floating_point_v<T>, lengths, batch});
  const auto values = noise<T>(lengths.count() * batch);
  const auto signal = gpu.upload(values);
  const auto spectrum = gpu.allocate<Spectral>(plan.spectrum_shape());
  plan.forward(signal, spectrum);
  ASSERT_TRUE(signal.download() == values);

  const std::vector<Spectral> bins = spectrum.download();
  std::vector<ComplexD> actual;
  std::vector<ComplexD> expected;
  std::mt19937 random(1);
  for (int sample = 0; sample < 6; ++sample) {
    std::vector<std::int64_t> bin;
    std::int64_t index = batch - 1;
    const Shape shape = plan.spectrum_shape();
    for (const std::int64_t length : shape.lengths().last(lengths.rank())) {
      index = index * length + bin.emplace_back(random() % length);
    }
    actual.emplace_back(bins[index]);
    expected.push_back(bin_of(values, lengths, bin));
  }
  EXPECT_LE(relative_error(actual, expected), tolerance);

  signal.fill({});
  plan.inverse(spectrum, signal);
  std::vector<ComplexD> scaled(values.begin(), values.end());
  for (ComplexD& value : scaled) value *= static_cast<double>(lengths.count());
  EXPECT_LE(relative_error(signal.download(), scaled), tolerance);
}

TEST_P(LargeFft, LongComplexTransforms) {
  check<ComplexF, ComplexF>(gpu(), 1 << 20);
  check<ComplexF, ComplexF>(gpu(), 100003, 2);
  check<ComplexD, ComplexD>(gpu(), 65537);
  check<ComplexD, ComplexD>(gpu(), {3, 270000});
}

TEST_P(LargeFft, LongRealTransforms) {
  check<float, ComplexF>(gpu(), 1 << 20, 2);
  check<float, ComplexF>(gpu(), 100003, 2);
  check<float, ComplexF>(gpu(), 2 * 100003);
  check<double, ComplexD>(gpu(), 177147);
}

TEST_P(LargeFft, RealImagesAndVolumes) {
  check<float, ComplexF>(gpu(), {300, 301}, 3);
  check<float, ComplexF>(gpu(), {5, 70001});
  check<float, ComplexF>(gpu(), {70001, 6});
  check<double, ComplexD>(gpu(), {61, 126, 130});
}

}  // namespace
}  // namespace tercet::testing
