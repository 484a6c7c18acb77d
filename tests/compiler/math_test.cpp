#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "compiler_suite.h"
#include "math_functions.h"

namespace tercet::testing {
namespace {

TERCET_DEVICE_SUITE(Math);

constexpr int block = 64;

template <class T>
struct Arguments {
  std::vector<T> x;
  std::vector<T> y;
};

/// Every pair of special values, then random bits and random numbers on many scales.
template <class T>
Arguments<T> make_arguments() {
  using Limits = std::numeric_limits<T>;
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  std::vector<T> specials = {Limits::quiet_NaN()};
  for (const T size : {T(0), Limits::denorm_min(), Limits::min(), T(0.25), T(0.5), T(1), T(1.5), T(2), T(3), T(1e6),
                       1 / Limits::epsilon() + 1, Limits::max(), Limits::infinity()}) {
    specials.insert(specials.end(), {size, -size});
  }
  Arguments<T> arguments;
  for (const T x : specials) {
    arguments.x.insert(arguments.x.end(), specials.size(), x);
    arguments.y.insert(arguments.y.end(), specials.begin(), specials.end());
  }

  std::mt19937_64 engine(1);
  const auto draw = [&]() -> T {
    const double unit = std::uniform_real_distribution<double>(-1, 1)(engine);
    const std::array<double, 10> values = {unit,
                                           unit,
                                           2 * unit,
                                           4 * unit,
                                           12 * unit,
                                           40 * unit,
                                           180 * unit,
                                           1100 * unit,
                                           1 + std::ldexp(unit, -static_cast<int>(engine() % 20)),
                                           std::ldexp(unit, static_cast<int>(engine() % 72) - 36)};
    const T any = std::bit_cast<T>(static_cast<Bits>(engine()));
    return engine() % 6 == 0 && !std::isnan(any) ? any : values[engine() % values.size()];
  };
  const char* setting = std::getenv("TERCET_MATH_SAMPLES");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const std::size_t count = setting != nullptr ? std::stoul(setting) : 6000;
  while (arguments.x.size() < count || arguments.x.size() % block != 0) {
    arguments.x.push_back(draw());
    arguments.y.push_back(draw());
  }
  return arguments;
}

template <class T>
double error_in_ulps(T actual, Exact expected, bool is_absolute) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(actual) || std::isnan(expected)) return std::isnan(actual) == std::isnan(expected) ? 0 : INFINITY;
  if (actual == 0 && expected == 0 && !is_absolute)
    return std::signbit(actual) == std::signbit(expected) ? 0 : INFINITY;
  // Infinity counts as the number after the largest.
  const Exact limit = std::ldexp(1.0L, Limits::max_exponent);
  expected = std::clamp(expected, -limit, limit);
  const Exact size = std::clamp<Exact>(std::abs(expected), is_absolute ? 1 : Limits::min(), Limits::max());
  return std::abs(std::clamp<Exact>(actual, -limit, limit) - expected) /
         std::ldexp(Exact{Limits::epsilon()}, std::ilogb(size));
}

template <class T>
double bound_of(const MathFunction& function, bool is_cuda) {
  const double stated = (is_cuda ? function.cuda : function.opencl)[sizeof(T) / 8];
  // CUDA measures from the correctly rounded result. The reference has an error of its own.
  return stated == absent ? absent : std::max(stated + (is_cuda ? 0.5 : 0), 0.5) + 0.002;
}

/// One kernel for all the functions, since some drivers take long over each.
template <class T>
std::string make_source(bool is_cuda) {
  std::string source = is_cuda ? "__global__ void call(int which, T* xs, T* ys, T* results) {\n"
                                 "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                               : "kernel void call(int which, global T* xs, global T* ys, global T* results) {\n"
                                 "  int i = get_global_id(0);\n";
  source += "  T x = xs[i], y = ys[i], whole;\n  int count, n = fabs(y) < 1000 ? (int)y : 3;\n  switch (which) {\n";
  for (int which = 0; const MathFunction& function : math_functions()) {
    if (bound_of<T>(function, is_cuda) != absent) {
      source += "    case " + std::to_string(which) + ": results[i] = " + function.call + "; break;\n";
    }
    ++which;
  }
  return source + "  }\n}\n";
}

template <class T>
void check_all(const Device& gpu, bool is_cuda) {
  const auto options = CompileOptions()
                           .define("T", sizeof(T) == 4 ? "float" : "double")
                           .define("F(name)", sizeof(T) == 4 ? "name##f" : "name");
  const std::string source = make_source<T>(is_cuda);
  const KernelModule module = is_cuda ? gpu.compile_cuda(source, options) : gpu.compile(source, options);
  static const Arguments<T> arguments = make_arguments<T>();
  const auto xs = gpu.upload(arguments.x);
  const auto ys = gpu.upload(arguments.y);
  // PoCL gives a few zeros the wrong sign, and NVIDIA's OpenCL does so to lgamma_r.
  const bool is_drivers = gpu.info().backend == Backend::opencl;
  const auto output = gpu.allocate<T>(xs.shape());

  for (int which = -1; const MathFunction& function : math_functions()) {
    const double bound = bound_of<T>(function, is_cuda);
    ++which;
    if (bound == absent || (is_drivers && function.call.starts_with("lgamma_r"))) continue;
    module.launch("call", Grid::items(std::ssize(arguments.x)).threads(block), which, xs, ys, output);
    const std::vector<T> results = output.download();
    double worst = -1;
    std::size_t at = 0;
    for (std::size_t i = 0; i < results.size(); ++i) {
      const Exact x = arguments.x[i];
      const Exact y = arguments.y[i];
      if (function.is_specified != nullptr && !function.is_specified(x, y)) continue;
      const Exact expected = function.reference(x, y);
      const bool is_excused = is_drivers && results[i] == 0 && expected == 0;
      const double error = is_excused ? 0 : error_in_ulps(results[i], expected, function.is_absolute);
      if (error > worst) std::tie(worst, at) = std::pair(error, i);
    }
    ::testing::Test::RecordProperty(function.call, std::to_string(worst));
    EXPECT_TRUE(worst >= 0 && worst <= bound)
        << function.call << " is " << worst << " ulps off at x = " << arguments.x[at] << ", y = " << arguments.y[at]
        << ": " << results[at] << " for " << function.reference(arguments.x[at], arguments.y[at]);
  }
}

TEST_P(Math, OpenclFloatFunctionsAreWithinTheirBounds) { check_all<float>(gpu(), false); }

TEST_P(Math, OpenclDoubleFunctionsAreWithinTheirBounds) { check_all<double>(gpu(), false); }

TERCET_CUDA_SUITE(CudaMath);

TEST_P(CudaMath, FloatFunctionsAreWithinTheirBounds) { check_all<float>(gpu(), true); }

TEST_P(CudaMath, DoubleFunctionsAreWithinTheirBounds) { check_all<double>(gpu(), true); }

}  // namespace
}  // namespace tercet::testing
