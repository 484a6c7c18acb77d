#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "emulator/workloads.h"

namespace tercet::testing {
namespace {

using Bytes = std::vector<std::uint8_t>;

void saxpy(const Device& gpu, const KernelModule& module) {
  const Floats x = noise<float>(1000, 1);
  const Floats y = noise<float>(1000, 2);
  const auto result = gpu.upload(y);
  module.launch("saxpy", Grid::blocks(4).threads(256), result, gpu.upload(x), 2.5f, 1000);
  expect_near(result, tabulate(1000, [&](int i) { return y[i] + 2.5 * x[i]; }), 1e-6);
}

void matmul(const Device& gpu, const KernelModule& module) {
  constexpr int n = 45;
  const Floats a = noise<float>(n * n, 1);
  const Floats b = noise<float>(n * n, 2);
  const auto c = gpu.allocate_uninitialized<float>(n * n);
  module.launch("matmul", Grid::blocks(3, 3).threads(16, 16), gpu.upload(a), gpu.upload(b), c, n);
  const auto product = [&](int i) {
    double sum = 0;
    for (int k = 0; k < n; ++k) sum += double{a[i / n * n + k]} * b[k * n + i % n];
    return sum;
  };
  expect_near(c, tabulate(n * n, product), 1e-5);
}

void transpose(const Device& gpu, const KernelModule& module) {
  const auto out = gpu.allocate_uninitialized<int>(37 * 21);
  module.launch("transpose", Grid::blocks(3, 2).threads(16, 16), gpu.upload(counting<int>(37 * 21)), out, 37, 21);
  EXPECT_EQ(out.download(), tabulate(37 * 21, [](int i) { return i % 21 * 37 + i / 21; }));
}

void heat(const Device& gpu, const KernelModule& module) {
  const Floats in = noise<float>(70 * 9);
  const auto out = gpu.allocate_uninitialized<float>({9, 70});
  module.launch("heat", Grid::over(out), gpu.upload(in), out, 70, 9);
  const auto mean = [&](int i) {
    const auto at = [&](int dx, int dy) -> double {
      return in[std::clamp(i / 70 + dy, 0, 8) * 70 + std::clamp(i % 70 + dx, 0, 69)];
    };
    return (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1)) / 4;
  };
  expect_near(out, tabulate(70 * 9, mean), 1e-6);
}

void reduce(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(5003, -99, 99);
  const auto sums = gpu.allocate_uninitialized<int>(5);
  module.launch("reduce", Grid::blocks(5).threads(128), gpu.upload(in), sums, 5003, LocalMemory{128 * sizeof(int)});
  Ints expected(5);
  for (int i = 0; i < 5003; ++i) expected[i / 128 % 5] += in[i];
  EXPECT_EQ(sums.download(), expected);
}

void histogram(const Device& gpu, const KernelModule& module) {
  const Bytes bytes = random_integers<std::uint8_t>(10'001, 0, 255);
  const auto counts = gpu.allocate<int>(256);
  module.launch("histogram", Grid::blocks(7).threads(96), gpu.upload(bytes), counts, 10'001);
  EXPECT_EQ(counts.download(),
            tabulate(256, [&](int bin) { return static_cast<int>(std::ranges::count(bytes, bin)); }));
}

void scan(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(768, 1, 99);
  const auto x = gpu.upload(in);
  module.launch("scan", Grid::blocks(3).threads(256), x);
  EXPECT_EQ(x.download(), scan_blocks(in, 256));
}

void bitonic(const Device& gpu, const KernelModule& module) {
  Ints keys = random_integers(512, -999, 999);
  const auto x = gpu.upload(keys);
  module.launch("bitonic", Grid::blocks(2).threads(256), x);
  std::sort(keys.begin(), keys.begin() + 256);
  std::sort(keys.begin() + 256, keys.end());
  EXPECT_EQ(x.download(), keys);
}

void nbody(const Device& gpu, const KernelModule& module) {
  constexpr int n = 120;
  const Floats bodies = noise<float>(4 * n);
  const auto pulls = gpu.allocate_uninitialized<float>(4 * n);
  module.launch("nbody", Grid::items(n).threads(40), gpu.upload(bodies), pulls, LocalMemory{40 * 16});
  const auto pull = [&](int i) {
    double sum = 0;
    for (int j = 0; j < n && i % 4 < 3; ++j) {
      const auto away = [&](int axis) { return double{bodies[4 * j + axis]} - bodies[i / 4 * 4 + axis]; };
      sum +=
          away(i % 4) * bodies[4 * j + 3] * std::pow(std::pow(std::hypot(away(0), away(1), away(2)), 2) + 0.25, -1.5);
    }
    return sum;
  };
  expect_near(pulls, tabulate(4 * n, pull), 1e-4);
}

void mandelbrot(const Device& gpu, const KernelModule& module) {
  const auto counts = gpu.allocate_uninitialized<int>({51, 75});
  module.launch("mandelbrot", Grid::over(counts), counts, 100);
  const auto escape = [](int i) {
    int count = 0;
    for (int x = 0, y = 0; count < 100 && x * x + y * y < 4 << 24; ++count) {
      std::tie(x, y) = std::pair(((x * x - y * y) >> 12) + i % 75 * 160 - 8192, (x * y >> 11) + i / 75 * 160 - 4096);
    }
    return count;
  };
  EXPECT_EQ(counts.download(), tabulate(51 * 75, escape));
}

void spmv(const Device& gpu, const KernelModule& module) {
  Ints starts = scan_blocks(random_integers(201, 0, 12), 201);
  const Ints columns = random_integers(starts.back(), 0, 49);
  const auto values = noise<double>(starts.back(), 1);
  const auto x = noise<double>(50, 2);
  const auto y = gpu.allocate_uninitialized<double>(200);
  module.launch("spmv", Grid::over(y), gpu.upload(starts), gpu.upload(columns), gpu.upload(values), gpu.upload(x), y);
  const auto row = [&](int i) {
    double sum = 0;
    for (int k = starts[i]; k < starts[i + 1]; ++k) sum += values[k] * x[columns[k]];
    return sum;
  };
  expect_near(y, tabulate(200, row), 1e-14);
}

void black_scholes(const Device& gpu, const KernelModule& module) {
  const Floats spots = counting<float>(150, 20);
  const auto calls = gpu.allocate_uninitialized<float>(150);
  module.launch("black_scholes", Grid::over(calls), gpu.upload(spots), calls, 100, 4, 0.03, 0.25);
  const auto price = [&](int i) {
    const auto normal = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
    const double d = (std::log(spots[i] / 100.0) + (0.03 + 0.25 * 0.25 / 2) * 4) / 0.5;
    return spots[i] * normal(d) - 100 * std::exp(-0.12) * normal(d - 0.5);
  };
  expect_near(calls, tabulate(150, price), 5e-4);
}

void blur(const Device& gpu, const KernelModule& module) {
  const Bytes in = random_integers<std::uint8_t>(333, 0, 255);
  const auto out = gpu.allocate_uninitialized<std::uint8_t>(333);
  module.launch("blur", Grid::over(out), gpu.upload(in), out, 333, 2);
  const auto blurred = [&](int i) -> std::uint8_t {
    const auto at = [&](int k) { return in[std::clamp(i + k, 0, 332)]; };
    return (at(-2) + 4 * at(-1) + 6 * at(0) + 4 * at(1) + at(2)) / 16;
  };
  EXPECT_EQ(out.download(), tabulate(333, blurred));
}

void median(const Device& gpu, const KernelModule& module) {
  const Ints in = random_integers(308, -50, 50);
  const auto out = gpu.allocate_uninitialized<int>(300);
  module.launch("median", Grid::over(out), gpu.upload(in), out);
  const auto middle = [&](int i) {
    Ints window(in.begin() + i, in.begin() + i + 9);
    std::ranges::sort(window);
    return window[4];
  };
  EXPECT_EQ(out.download(), tabulate(300, middle));
}

void centroids(const Device& gpu, const KernelModule& module) {
  const Ints values = random_integers(200, -1'000'000, 1'000'000, 1);
  const Ints labels = random_integers(200, 0, 17, 2);
  const auto means = gpu.allocate_uninitialized<int>(20);
  module.launch("centroids", Grid::over(means), gpu.upload(values), gpu.upload(labels), means, 200);
  Ints sums(20);
  for (int i = 0; i < 200; ++i) sums[labels[i]] += values[i];
  const auto mean = [&](int k) { return sums[k] / std::max(static_cast<int>(std::ranges::count(labels, k)), 1); };
  EXPECT_EQ(means.download(), tabulate(20, mean));
}

void bfs(const Device& gpu, const KernelModule& module) {
  const Ints edges = random_integers(3 * 400, 0, 399);
  Ints expected(400, -1);
  expected[0] = 0;
  const auto links = gpu.upload(edges);
  const auto distances = gpu.upload(expected);
  const auto next = gpu.upload(expected);
  const auto changed = gpu.upload(Ints{1});
  for (int level = 0; changed.download().front() != 0; ++level) {
    changed.fill(0);
    module.launch("bfs", Grid::items(400), links, distances, next, changed, level);
    next.copy_to(distances);
  }
  Ints queue = {0};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const int neighbour : std::span(edges).subspan(3 * queue[i], 3)) {
      if (expected[neighbour] >= 0) continue;
      expected[neighbour] = expected[queue[i]] + 1;
      queue.push_back(neighbour);
    }
  }
  EXPECT_EQ(distances.download(), expected);
}

void lower_bound(const Device& gpu, const KernelModule& module) {
  const Ints sorted = scan_blocks(random_integers(500, 0, 5), 500);
  const Ints keys = random_integers(211, -10, 1400);
  const auto places = gpu.upload(keys);
  module.launch("lower_bound", Grid::over(places), gpu.upload(sorted), 500, places);
  const auto place = [&](int i) {
    return static_cast<int>(std::ranges::lower_bound(sorted, keys[i]) - sorted.begin());
  };
  EXPECT_EQ(places.download(), tabulate(211, place));
}

void gray(const Device& gpu, const KernelModule& module) {
  const Bytes rgb = random_integers<std::uint8_t>(3 * 150, 0, 255);
  const auto out = gpu.allocate_uninitialized<std::uint8_t>(150);
  module.launch("gray", Grid::over(out), gpu.upload(rgb), out);
  const auto level = [&](int i) -> std::uint8_t {
    return (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) / 256;
  };
  EXPECT_EQ(out.download(), tabulate(150, level));
}

void jacobi(const Device& gpu, const KernelModule& module) {
  const Floats in = noise<float>(37 * 6 * 5);
  const auto out = gpu.allocate<float>(37 * 6 * 5);
  module.launch("jacobi", Grid::over(out), gpu.upload(in), out, 37, 6, 5);
  std::vector<double> expected(in.size());
  for (int z = 1; z < 4; ++z) {
    for (int y = 1; y < 5; ++y) {
      for (int i = (z * 6 + y) * 37 + 1, end = i + 35; i < end; ++i) {
        for (const int step : {1, 37, 37 * 6}) expected[i] += (double{in[i - step]} + in[i + step]) / 6;
      }
    }
  }
  expect_near(out, expected, 1e-6);
}

void base64(const Device& gpu, const KernelModule& module) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const Bytes bytes = random_integers<std::uint8_t>(300, 0, 255);
  const auto letter = [&](int i) -> std::int8_t {
    const int word = bytes[i / 4 * 3] << 16 | bytes[i / 4 * 3 + 1] << 8 | bytes[i / 4 * 3 + 2];
    return alphabet[word >> (18 - i % 4 * 6) & 63];
  };
  const auto out = gpu.allocate_uninitialized<std::uint8_t>(300);
  module.launch("base64", Grid::items(100), gpu.upload(tabulate(400, letter)), out);
  EXPECT_EQ(out.download(), bytes);
}

void edit_distance(const Device& gpu, const KernelModule& module) {
  constexpr int length = 48;
  const auto firsts = random_integers<std::int8_t>(3 * length, 0, 3, 1);
  const auto seconds = random_integers<std::int8_t>(3 * length, 0, 3, 2);
  const auto distances = gpu.allocate_uninitialized<int>(3);
  module.launch("edit_distance", Grid::blocks(3).threads(length), gpu.upload(firsts), gpu.upload(seconds), distances);
  const auto distance = [&](int pair) {
    Ints row = counting<int>(length + 1);
    for (int i = 0; i < length; ++i) {
      int diagonal = row[0]++;
      for (int j = 0; j < length; ++j) {
        const int swap = diagonal + (firsts[pair * length + i] != seconds[pair * length + j] ? 1 : 0);
        diagonal = std::exchange(row[j + 1], std::min({swap, row[j] + 1, row[j + 1] + 1}));
      }
    }
    return row.back();
  };
  EXPECT_EQ(distances.download(), tabulate(3, distance));
}

}  // namespace

std::span<const Workload> opencl_workloads() {
  using enum FaultKind;
  static const std::vector<Workload> workloads = {
      {"saxpy.cl", saxpy, out_of_bounds_read, "x"},
      {"matmul.cl", matmul, data_race, "left"},
      {"transpose.cl", transpose, out_of_bounds_write, "tile"},
      {"heat.cl", heat, out_of_bounds_read, "in"},
      {"reduce.cl", reduce, barrier_divergence},
      {"histogram.cl", histogram, uninitialized_read, "bins"},
      {"scan.cl", scan, data_race, "sums"},
      {"bitonic.cl", bitonic, data_race, "keys"},
      {"nbody.cl", nbody, out_of_bounds_read, "tile"},
      {"mandelbrot.cl", mandelbrot, timeout},
      {"spmv.cl", spmv, out_of_bounds_read, "x"},
      {"black_scholes.cl", black_scholes, uninitialized_read, "calls"},
      {"blur.cl", blur, out_of_bounds_read, "weights"},
      {"median.cl", median, out_of_bounds_read, "window"},
      {"centroids.cl", centroids, division_by_zero},
      {"bfs.cl", bfs, data_race, "changed"},
      {"lower_bound.cl", lower_bound, timeout},
      {"gray.cl", gray, misaligned_pointer, "rgb"},
      {"jacobi.cl", jacobi, data_race, "in"},
      {"base64.cl", base64, assertion},
      {"edit_distance.cl", edit_distance, uninitialized_read, "table"},
  };
  return workloads;
}

}  // namespace tercet::testing
