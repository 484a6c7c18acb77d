// Simulates a radio interferometer that watches three sources, and images what it saw on every device at once.

#include <tercet/tercet.h>

#include <array>
#include <charconv>
#include <cmath>
#include <complex>
#include <iostream>
#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "cube.h"
#include "interferometer_cl.h"

namespace {

using tercet::Grid;
using Complex = std::complex<float>;

constexpr double degree = std::numbers::pi / 180;
constexpr int station_count = 20;
constexpr int time_count = 8;
constexpr int rows_per_block = 16;

// l, m, and flux in janskys.
constexpr std::array<float, 9> sources = {0, 0, 1, 0.01f, 0.015f, 0.6f, -0.02f, -0.005f, 0.3f};

// Standard deviations, for each station and time.
struct GainErrors {
  double amplitude = 0.05;
  double phase_degrees = 5;
};

struct Observation {
  std::vector<float> uvw;
  std::vector<Complex> visibilities;  // By channel, time and baseline.
};

// A spiral on flat ground at 27 degrees south, in equatorial coordinates.
std::vector<float> station_positions() {
  constexpr double latitude = -27 * degree;
  std::vector<float> positions;
  for (int station = 1; station <= station_count; ++station) {
    const std::complex<double> place = std::polar(20.0 * station, 2.4 * station);  // East and north.
    for (const double metres : {-place.imag() * std::sin(latitude), place.real(), place.imag() * std::cos(latitude)}) {
      positions.push_back(static_cast<float>(metres));
    }
  }
  return positions;
}

Observation observe(const tercet::Device& gpu, const Cube& cube, const GainErrors& errors) {
  std::vector<int> station_pairs;
  for (int p = 0; p < station_count; ++p) {
    for (int q = p + 1; q < station_count; ++q) station_pairs.insert(station_pairs.end(), {p, q});
  }
  std::array<float, time_count> hour_angles{};
  for (int time = 0; time < time_count; ++time) hour_angles[time] = 10 * degree * (time - (time_count - 1) / 2.0);

  const auto module = gpu.compile(interferometer_cl);
  const auto pairs = gpu.upload(station_pairs);
  const auto grid = Grid::items(pairs.size() / 2, time_count);
  const std::int64_t count = pairs.size() / 2 * time_count;
  const auto uvw = gpu.allocate<float>({count, 3});
  module.launch("baselines", grid, gpu.upload(station_positions()), pairs, gpu.upload(hour_angles), cube.declination,
                uvw);

  const auto sky = gpu.upload(sources);
  const auto noise = gpu.allocate<Complex>({time_count, station_count});
  const auto visibilities = gpu.allocate<Complex>({cube.channels, count});
  tercet::random_normal(noise, {.seed = 1});
  for (int channel = 0; channel < cube.channels; ++channel) {
    module.launch("observe", grid, uvw, cube.wavelength(channel), sky, sky.size() / 3, pairs, noise, station_count,
                  errors.amplitude, errors.phase_degrees / 360, visibilities.slice(channel * count, count));
  }
  return {uvw.download(), visibilities.download()};
}

// Each device has the whole observation, and takes the next block of rows when it has finished its last.
void image(const tercet::DeviceGroup& group, const Observation& observation, Cube& cube) {
  struct Worker {
    tercet::KernelModule module;
    tercet::Buffer<float> uvw;
    tercet::Buffer<Complex> visibilities;
    tercet::Buffer<float> rows;
    int blocks_done = 0;
  };
  std::vector<Worker> workers;
  for (const tercet::Device& gpu : group.devices()) {
    workers.push_back({gpu.compile(interferometer_cl), gpu.upload(observation.uvw),
                       gpu.upload(observation.visibilities), gpu.allocate<float>({rows_per_block, cube.size})});
  }

  const std::int64_t count = std::ssize(observation.uvw) / 3;
  cube.pixels.resize(cube.channels * cube.size * cube.size);
  group.run_blocks(cube.channels * cube.size / rows_per_block, [&](int device, std::int64_t block) {
    Worker& worker = workers[device];
    const auto channel = static_cast<int>(block * rows_per_block / cube.size);
    const std::int64_t first_row = block * rows_per_block % cube.size;
    worker.module.launch("image_rows", Grid::over(worker.rows), worker.uvw, cube.wavelength(channel),
                         worker.visibilities.slice(channel * count, count), count, cube.cell, first_row, worker.rows);
    worker.rows.copy_to(std::span(cube.pixels).subspan(block * worker.rows.size()));
    ++worker.blocks_done;
  });
  for (std::size_t device = 0; device < workers.size(); ++device) {
    std::cout << group.devices()[device].info().id << ": " << workers[device].blocks_done << " blocks\n";
  }
}

double number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    throw std::invalid_argument("not a number: " + std::string(text));
  }
  return value;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2 && argc != 3 && argc != 5) {
    throw std::invalid_argument("usage: tercet_imager CUBE.fits [DEVICES [AMPLITUDE_ERROR PHASE_ERROR_IN_DEGREES]]");
  }
  const GainErrors errors = argc == 5 ? GainErrors{number(argv[3]), number(argv[4])} : GainErrors{};
  Cube cube{.size = 128,
            .channels = 3,
            .cell = 0.0005,
            .right_ascension = 20 * degree,
            .declination = -45 * degree,
            .first_frequency = 100e6,
            .channel_width = 25e6};

  const auto group = tercet::DeviceGroup::open(argc > 2 ? argv[2] : "");
  image(group, observe(group.devices().front(), cube, errors), cube);
  write_fits(argv[1], cube);
  std::cout << "The cube is in " << argv[1] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
