// Finds where one photograph lies in another, by phase correlation.

#include <tercet/tercet.h>

#include <chrono>
#include <complex>
#include <cstdio>

#include "picture.h"

namespace {

using tercet::Grid;

struct Shift {
  int x = 0;
  int y = 0;
};

class Registration {
 public:
  // The planes hold both pictures side by side, so no two shifts look alike.
  Registration(const tercet::Device& gpu, const std::string& kernels, const Picture& first, const Picture& second)
      : gpu_(gpu),
        module_(gpu.load(kernels)),
        first_(first),
        second_(second),
        width_(tercet::next_fast_length(first.width + second.width)),
        height_(tercet::next_fast_length(first.height + second.height)),
        plan_(gpu.plan_fft(tercet::FftSpec::real(tercet::Precision::single, {height_, width_}))) {}

  Shift find_shift() const {
    const auto plane = gpu_.allocate_uninitialized<float>(plan_.signal_shape());
    const auto spectra = gpu_.allocate_uninitialized<std::complex<float>>(2 * plan_.spectrum_shape().count());
    const auto a = spectra.cast<std::complex<float>>(plan_.spectrum_shape());
    const auto b = spectra.cast_at<std::complex<float>>(a.size(), plan_.spectrum_shape());
    for (const auto& [picture, spectrum] : {std::tie(first_, a), std::tie(second_, b)}) {
      module_.launch("to_plane", Grid::over(plane), gpu_.upload(picture.rgba), picture.width, picture.height, plane);
      plan_.forward(plane, spectrum);
    }
    module_.launch("cross_power", Grid::items(a.size()), a, b);
    plan_.inverse(a, plane, tercet::FftInput::give_up);

    const std::int64_t peak = gpu_.blas().iamax(plane) - 1;
    const std::int64_t x = peak % width_;
    const std::int64_t y = peak / width_;
    return {static_cast<int>(x < first_.width ? x : x - width_), static_cast<int>(y < first_.height ? y : y - height_)};
  }

  Picture overlay(Shift shift) const {
    const auto panels = gpu_.allocate<std::uint8_t>(2 * std::ssize(first_.rgba));
    module_.launch("overlay", Grid::items(2 * first_.width, first_.height), gpu_.upload(first_.rgba), first_.width,
                   first_.height, gpu_.upload(second_.rgba), second_.width, second_.height, shift.x, shift.y, panels);
    return {2 * first_.width, first_.height, panels.download()};
  }

 private:
  tercet::Device gpu_;
  tercet::KernelModule module_;
  const Picture& first_;
  const Picture& second_;
  std::int64_t width_;
  std::int64_t height_;
  tercet::FftPlan plan_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) throw std::invalid_argument("usage: tercet_demo KERNELS.cl FIRST.png SECOND.png OVERLAY.png");
  const Picture first = read_png(argv[2]);
  const Picture second = read_png(argv[3]);
  const auto gpu = tercet::Device::open();
  const Registration registration(gpu, argv[1], first, second);

  registration.find_shift();  // The first run also compiles the library's own kernels.
  const auto start = std::chrono::steady_clock::now();
  const Shift shift = registration.find_shift();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

  write_png(argv[4], registration.overlay(shift));
  std::printf("C++ on %s (%s): shift (%d, %d) in %.2f ms; overlay in %s\n", gpu.info().id.c_str(),
              gpu.info().name.c_str(), shift.x, shift.y, time.count(), argv[4]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
