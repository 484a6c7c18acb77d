// Finds the shift between two pictures of one dot.

#include <tercet/tercet.h>

#include <complex>
#include <iostream>
#include <vector>

int main() {
  constexpr std::int64_t side = 64;
  std::vector<float> pictures(2 * side * side);
  pictures[20 * side + 10] = pictures[side * side + 23 * side + 15] = 1;

  const auto gpu = tercet::Device::open();
  const auto both = gpu.upload(pictures);
  const auto plan = gpu.plan_fft(tercet::FftSpec::real(tercet::Precision::single, {side, side}));
  const auto first = gpu.allocate<std::complex<float>>(plan.spectrum_shape());
  const auto second = gpu.allocate<std::complex<float>>(plan.spectrum_shape());
  const auto picture = both.cast<float>({side, side});
  plan.forward(picture, first);
  plan.forward(both.cast_at<float>(side * side, {side, side}), second);
  gpu.load("correlate.cl").launch("correlate", tercet::Grid::items(first.size()), first, second);
  plan.inverse(first, picture);
  const std::int64_t peak = gpu.blas().iamax(picture) - 1;

  // The package's BLAS library loads.
  const auto three = gpu.upload(std::vector{3.0f}).reshape({1, 1});
  const auto square = gpu.allocate<float>({1, 1});
  gpu.blas().gemm(three, three, square);
  if (square.download()[0] != 9) return 1;

  try {
    gpu.compile("not a kernel");
  } catch (const tercet::CompileError&) {
    std::cout << "Tercet " << tercet::version() << ": shift (" << peak % side << ", " << peak / side << ")\n";
  }
}
