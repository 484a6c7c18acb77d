#include "support/dft.h"
#include "support/suite.h"

// Small cases with known answers. tests/native/fft_reference_test.cpp has random ones.

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(FftOptions);

using Complexes = std::vector<ComplexF>;

FftSpec real(const Shape& lengths) { return FftSpec::real(Precision::single, lengths); }

void expect_near(const Buffer<float>& actual, const Floats& expected) {
  EXPECT_LE(relative_error(actual.download(), expected), single_tolerance);
}

TEST_P(FftOptions, ARealTransformHalvesASlowAxis) {
  const FftPlan plan = gpu().plan_fft(real({4, 2}).axes({0}));
  EXPECT_EQ(plan.spectrum_shape(), Shape({3, 2}));
  const auto x = gpu().upload(Floats{1, 1, 2, 1, 3, 1, 4, 1});
  const auto y = gpu().allocate<ComplexF>(6);
  plan.forward(x, y);
  EXPECT_EQ(y.download(), (Complexes{10, 4, {-2, 2}, 0, -2, 0}));
  plan.inverse(y, x);
  EXPECT_EQ(x.download(), (Floats{4, 4, 8, 4, 12, 4, 16, 4}));
}

TEST_P(FftOptions, ChosenAxesWorkFromArrayToArray) {
  Complexes spectrum(6);
  gpu().plan_fft(real({2, 4}).axes({-1})).forward(Floats{1, 2, 3, 4, 1, 1, 1, 1}, spectrum);
  EXPECT_EQ(spectrum, (Complexes{10, {-2, 2}, -2, 4, 0, 0}));
}

TEST_P(FftOptions, NormalisationsAreNumPys) {
  for (const auto& [norm, first] :
       {std::pair{FftNorm::backward, 10.F}, {FftNorm::ortho, 5.F}, {FftNorm::forward, 2.5F}}) {
    const FftPlan plan = gpu().plan_fft(real(4).norm(norm));
    const auto x = gpu().upload(Floats{1, 2, 3, 4});
    const auto y = gpu().allocate<ComplexF>(3);
    plan.forward(x, y);
    EXPECT_EQ(y.download()[0], first);
    plan.inverse(y, x);
    EXPECT_EQ(x.download(), (Floats{1, 2, 3, 4}));
  }
}

TEST_P(FftOptions, InPlaceRowsArePadded) {
  const FftPlan plan = gpu().plan_fft(real(4).batch(2).in_place());
  EXPECT_EQ(plan.signal_shape(), Shape({2, 6}));
  const auto x = gpu().upload(Floats{1, 2, 3, 4, 9, 9, 1, 1, 1, 1, 9, 9});
  plan.forward(x, x.cast<ComplexF>());
  EXPECT_EQ(x.download(), (Floats{10, 0, -2, 2, -2, 0, 4, 0, 0, 0, 0, 0}));
  plan.inverse(x.cast<ComplexF>(), x);
  EXPECT_EQ(x.slice(6, 4).download(), (Floats{4, 4, 4, 4}));
}

TEST_P(FftOptions, LayoutsReadOverlappingWindows) {
  const FftPlan plan = gpu().plan_fft(real(4).batch(2).signal_layout({1}, 2).spectrum_layout({3}, 1));
  const auto x = gpu().upload(Floats{1, 2, 3, 4, 5, 6});
  const auto y = gpu().upload(Complexes(8, 7));
  plan.forward(x, y);
  EXPECT_EQ(y.download(), (Complexes{10, 18, 7, {-2, 2}, {-2, 2}, 7, -2, -2}));
  EXPECT_REFUSED("overlaps itself", plan.inverse(y, x));
}

TEST_P(FftOptions, FastLengthsHaveSmallFactors) {
  for (const auto& [length, fast] : {std::pair{0, 1}, {1, 1}, {11, 12}, {300, 300}, {301, 315}, {1000003, 1000188}}) {
    EXPECT_EQ(next_fast_length(length), fast);
  }
  EXPECT_REFUSED("-1", next_fast_length(-1));
  EXPECT_REFUSED("2^59", next_fast_length(INT64_MAX));
}

TEST_P(FftOptions, ConvolutionHasSciPysModes) {
  const auto signal = gpu().upload(Floats{1, 2, 3, 4});
  const auto kernel = gpu().upload(Floats{1, 10, 100});
  const auto check = [&](ConvolutionMode mode, const Floats& expected) {
    const Convolution plan = gpu().plan_convolution(element_of<float>(), 4, 3, mode);
    const auto output = gpu().allocate<float>(plan.output_shape());
    plan.run(signal, kernel, output);
    expect_near(output, expected);
  };
  check(ConvolutionMode::full, {1, 12, 123, 234, 340, 400});
  check(ConvolutionMode::same, {12, 123, 234, 340});
  check(ConvolutionMode::valid, {123, 234});
}

TEST_P(FftOptions, ARecordedConvolutionFiltersEachRow) {
  const Convolution plan = gpu().plan_convolution(element_of<float>(), {2, 3}, 2, ConvolutionMode::same);
  const auto rows = gpu().upload(Floats{1, 0, 0, 0, 1, 0});
  const auto kernel = gpu().upload(Floats{1, 1});
  const Recording recording = gpu().record([&](const Stream& stream) { plan.run(rows, kernel, rows, stream); });
  plan.close();
  recording.replay();
  recording.replay();
  expect_near(rows, {1, 2, 1, 0, 1, 2});
  EXPECT_CLOSED(plan.run(rows, kernel, rows));
}

TEST_P(FftOptions, BadSpecsAreRefused) {
  EXPECT_REFUSED("no axis 2", gpu().plan_fft(real({4, 4}).axes({2})));
  EXPECT_REFUSED("twice", gpu().plan_fft(real({4, 4}).axes({1, -1})));
  EXPECT_REFUSED("one or more", gpu().plan_fft(real(4).axes({})));
  EXPECT_REFUSED("2 strides", gpu().plan_fft(real({4, 4}).signal_layout({1})));
  EXPECT_REFUSED("distance", gpu().plan_fft(real(4).batch(2).signal_layout({1})));
  EXPECT_REFUSED("64 bits", gpu().plan_fft(real(4).spectrum_layout({INT64_MAX})));
  EXPECT_REFUSED("sets the layout", gpu().plan_fft(real(4).in_place().signal_layout({1})));
  const auto x = gpu().allocate<float>(6);
  EXPECT_REFUSED("7 are needed", gpu().plan_fft(real(4).signal_layout({2})).forward(x, gpu().allocate<ComplexF>(3)));
  EXPECT_REFUSED("int32", gpu().plan_convolution(element_of<int>(), 4, 3));
  EXPECT_REFUSED("no more axes", gpu().plan_convolution(element_of<float>(), 4, {3, 3}));
  EXPECT_REFUSED("no longer", gpu().plan_convolution(element_of<float>(), 3, 4, ConvolutionMode::valid));
  EXPECT_REFUSED("7 are needed", gpu().plan_convolution(element_of<float>(), 4, 4).run(x, x, x));
}

}  // namespace
}  // namespace tercet::testing
