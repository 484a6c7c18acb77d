#include "math_functions.h"

#include <cmath>
#include <numbers>

// The references have 64 bits of precision.

namespace tercet::testing {
namespace {

constexpr Exact pi = std::numbers::pi_v<Exact>;
constexpr Exact root_two = std::numbers::sqrt2_v<Exact>;
constexpr Exact infinity = INFINITY;

Exact sin_pi(Exact x) {
  const Exact turn = std::remainder(x, 2.0L);
  if (turn == std::trunc(turn)) return std::copysign(0.0L, x);
  return std::sin(pi * (std::abs(turn) > 0.5L ? std::copysign(1.0L, turn) - turn : turn));
}

Exact cos_pi(Exact x) { return sin_pi(0.5L - std::abs(std::remainder(x, 2.0L))); }

Exact power_of_positive(Exact x, Exact y) {
  const bool is_undefined =
      !(x >= 0) || std::isnan(y) || (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  return is_undefined ? NAN : std::pow(std::abs(x), y);
}

Exact root(Exact x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return NAN;
  return std::copysign(std::pow(std::abs(x), 1.0L / n), n % 2 == 0 ? 1 : x);
}

/// By bisection of a rising function, on a logarithmic scale.
template <class Rising>
Exact solve(Rising function, Exact target) {
  Exact low = 1e-330L;
  Exact high = 30;
  for (int step = 0; step < 80; ++step) {
    const Exact middle = std::sqrt(low * high);
    (function(middle) < target ? low : high) = middle;
  }
  return high;
}

Exact inverse_erf(Exact center, Exact tail) {
  if (center == 0 || !(tail > 0)) return center == 0 ? center : (tail == 0 ? infinity : NAN) * center;
  return std::copysign(
      tail < 0.5L ? solve([](Exact x) { return -std::erfc(x); }, -tail) : solve(erfl, std::abs(center)), center);
}

Exact inverse_erfc(Exact y) { return inverse_erf(1 - y, std::min(y, 2 - y)); }

Exact scaled_erfc(Exact x) {
  if (x < -30) return infinity;
  if (x < 3) return std::exp(x * x) * (1 + std::fma(x, x, -x * x)) * std::erfc(x);
  Exact fraction = x;
  for (int k = 200; k > 0; --k) fraction = x + k / (2 * fraction);
  return std::numbers::inv_sqrtpi_v<Exact> / fraction;
}

Exact bessel_i(int order, Exact x) {
  Exact term = order == 0 ? 1 : x / 2;
  Exact sum = term;
  for (int k = 1; k < 200; ++k) sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

bool is_finite(Exact x, Exact) { return std::isfinite(x); }
bool is_not_zero(Exact x, Exact y) { return x != 0 || y != 0; }
bool is_moderate(Exact x, Exact) { return std::abs(x) < 80; }
bool is_half_range(Exact x, Exact y) {
  return std::abs(x) < 0x1p6 && std::abs(x) > 0x1p-6 && std::abs(y) < 8 && y != 0;
}
bool is_away_from_zeros(Exact x, Exact) { return x >= -2 || x < -24; }
bool is_oscillating(Exact x, Exact) { return x > 1 && x < 80; }
bool is_off_the_axes(Exact x, Exact) { return 2 * x != std::trunc(2 * x); }
bool are_normal(Exact x, Exact y) { return std::abs(x) > 1e-30L && std::abs(x) < 1e30L && std::abs(y) < 1e30L; }

}  // namespace

int small_integer(Exact y) { return std::abs(y) < 1000 ? static_cast<int>(y) : 3; }

#define IS(...) []([[maybe_unused]] Exact x, [[maybe_unused]] Exact y) -> Exact { return __VA_ARGS__; }
#define STANDARD(name) #name "(x)", IS(std::name(x))
#define STANDARD_TWO(name) #name "(x, y)", IS(std::name(x, y))

const std::vector<MathFunction>& math_functions() {
  constexpr std::array<double, 2> exact = {0, 0};
  constexpr std::array<double, 2> none = {absent, absent};
  constexpr std::array<double, 2> half = {8192, absent};
  // OpenCL leaves these to the implementation. Ours are at least as good as a GPU's instructions.
  constexpr std::array<double, 2> native = {8192, absent};
  static const std::vector<MathFunction> functions = {
      {"x / y", IS(x / y), {2.5, 0}, exact},
      {STANDARD(acos), {4, 4}, {2, 2}},
      {STANDARD(acosh), {4, 4}, {4, 3}},
      {STANDARD(asin), {4, 4}, {2, 2}},
      {STANDARD(asinh), {4, 4}, {3, 3}},
      {STANDARD(atan), {5, 5}, {2, 2}},
      {STANDARD(atanh), {5, 5}, {3, 2}},
      {STANDARD(cbrt), {2, 2}, {1, 1}},
      {STANDARD(ceil), exact, exact},
      {STANDARD(cos), {4, 4}, {2, 2}},
      {STANDARD(cosh), {4, 4}, {2, 1}},
      {STANDARD(erf), {16, 16}, {2, 2}},
      {STANDARD(erfc), {16, 16}, {4, 5}},
      {STANDARD(exp), {3, 3}, {2, 1}},
      {STANDARD(exp2), {3, 3}, {2, 1}},
      {STANDARD(expm1), {3, 3}, {1, 1}},
      {STANDARD(fabs), exact, exact},
      {STANDARD(floor), exact, exact},
      {STANDARD(lgamma), {16, 16}, {6, 4}, is_away_from_zeros, true},
      {STANDARD(log), {3, 3}, {1, 1}},
      {STANDARD(log10), {3, 3}, {2, 1}},
      {STANDARD(log1p), {2, 2}, {1, 1}},
      {STANDARD(log2), {3, 3}, {1, 1}},
      {STANDARD(logb), exact, exact},
      {STANDARD(nearbyint), none, exact},
      {STANDARD(rint), exact, exact},
      {STANDARD(round), exact, exact},
      {STANDARD(sin), {4, 4}, {2, 2}},
      {STANDARD(sinh), {4, 4}, {3, 2}},
      {STANDARD(sqrt), {3, 0}, exact},
      {STANDARD(tan), {5, 5}, {4, 2}},
      {STANDARD(tanh), {5, 5}, {2, 1}},
      {STANDARD(tgamma), {16, 16}, {5, 10}},
      {STANDARD(trunc), exact, exact},
      {STANDARD_TWO(atan2), {6, 6}, {3, 2}},
      {STANDARD_TWO(copysign), exact, exact},
      {STANDARD_TWO(fdim), exact, exact},
      {STANDARD_TWO(fmax), exact, exact, is_not_zero},
      {STANDARD_TWO(fmin), exact, exact, is_not_zero},
      {STANDARD_TWO(fmod), exact, exact},
      {STANDARD_TWO(hypot), {4, 4}, {3, 2}},
      {STANDARD_TWO(pow), {16, 16}, {4, 2}},
      {STANDARD_TWO(remainder), exact, exact},

      {"cospi(x)", IS(cos_pi(x)), {4, 4}, {1, 2}},
      {"exp10(x)", IS(std::pow(10.0L, x)), {3, 3}, {2, 1}},
      {"fma(x, y, x)", IS(std::fma(x, y, x)), exact, exact},
      {"frexp(x, &count)", IS(std::isfinite(x) && x != 0 ? std::ldexp(x, -std::ilogb(x) - 1) : x), exact, exact},
      {"(frexp(x, &count), count)", IS(x == 0 ? 0 : std::ilogb(x) + 1), exact, exact, is_finite},
      {"ilogb(x)", IS(std::ilogb(x)), exact, exact, [](Exact x, Exact) { return std::isnormal(x); }},
      {"ldexp(x, n)", IS(std::ldexp(x, small_integer(y))), exact, exact},
      {"modf(x, &whole)", IS(std::modf(x, &y)), exact, exact},
      {"(modf(x, &whole), whole)", IS(std::trunc(x)), exact, exact},
      {"remquo(x, y, &count)", IS(std::remainder(x, y)), exact, exact},
      {"rsqrt(x)", IS(1 / std::sqrt(x)), {2, 2}, {2, 1}},
      {"sinpi(x)", IS(sin_pi(x)), {4, 4}, {1, 2}},

      {"acospi(x)", IS(std::acos(x) / pi), {5, 5}, none},
      {"asinpi(x)", IS(std::asin(x) / pi), {5, 5}, none},
      {"atan2pi(x, y)", IS(std::atan2(x, y) / pi), {6, 6}, none},
      {"atanpi(x)", IS(std::atan(x) / pi), {5, 5}, none},
      {"degrees(x)", IS(x * 180 / pi), {2, 2}, none, are_normal},
      {"fract(x, &whole)", IS(x - std::floor(x)), {1, 1}, none, [](Exact x, Exact) { return std::isnormal(x); }},
      {"lgamma_r(x, &count) * count",
       IS(std::lgamma(x) * std::copysign(1.0L, std::tgamma(x))),
       {16, 16},
       none,
       [](Exact x, Exact) { return x > -2 && x != std::trunc(x); },
       true},
      {"maxmag(x, y)", IS(fmaxmagl(x, y)), exact, none, is_not_zero},
      {"minmag(x, y)", IS(fminmagl(x, y)), exact, none, is_not_zero},
      {"pown(x, n)", IS(std::pow(x, small_integer(y))), {16, 16}, none},
      {"powr(x, y)", power_of_positive, {16, 16}, none},
      {"radians(x)", IS(x * pi / 180), {2, 2}, none, are_normal},
      {"rootn(x, n)", IS(root(x, small_integer(y))), {16, 16}, none},
      {"sincos(x, &whole)", IS(std::sin(x)), {4, 4}, none},
      {"(sincos(x, &whole), whole)", IS(std::cos(x)), {4, 4}, none},
      {"tanpi(x)", IS(sin_pi(x) / cos_pi(x)), {6, 6}, none, is_off_the_axes},

      {"half_cos(x)", IS(std::cos(x)), half, none, is_half_range, true},
      {"half_divide(x, y)", IS(x / y), half, none, is_half_range},
      {"half_exp(x)", IS(std::exp(x)), half, none, is_half_range},
      {"half_log(x)", IS(std::log(x)), half, none, is_half_range, true},
      {"half_powr(x, y)", power_of_positive, half, none, is_half_range},
      {"half_rsqrt(x)", IS(1 / std::sqrt(x)), half, none, is_half_range},
      {"half_sin(x)", IS(std::sin(x)), half, none, is_half_range, true},
      {"native_cos(x)", IS(std::cos(x)), native, none, is_half_range, true},
      {"native_divide(x, y)", IS(x / y), native, none, is_half_range},
      {"native_exp(x)", IS(std::exp(x)), native, none, is_half_range},
      {"native_exp10(x / 2)", IS(std::pow(10.0L, x / 2)), native, none, is_half_range},
      {"native_exp2(x)", IS(std::exp2(x)), native, none, is_half_range},
      {"native_log(x)", IS(std::log(x)), native, none, is_half_range, true},
      {"native_log10(x)", IS(std::log10(x)), native, none, is_half_range, true},
      {"native_log2(x)", IS(std::log2(x)), native, none, is_half_range, true},
      {"native_powr(fabs(x), y)", IS(std::pow(std::abs(x), y)), native, none, is_half_range},
      {"native_recip(x)", IS(1 / x), native, none, is_half_range},
      {"native_rsqrt(x)", IS(1 / std::sqrt(x)), native, none, is_half_range},
      {"native_sin(x)", IS(std::sin(x)), native, none, is_half_range, true},
      {"native_sqrt(x)", IS(std::sqrt(x)), native, none, is_half_range},
      {"native_tan(x / 64)", IS(std::tan(x / 64)), native, none, is_half_range, true},

      {"cyl_bessel_i0(x)", IS(bessel_i(0, x)), none, {6, 6}, is_moderate},
      {"cyl_bessel_i1(x)", IS(bessel_i(1, x)), none, {6, 6}, is_moderate},
      {"erfcinv(x)", IS(inverse_erfc(x)), none, {4, 6}, [](Exact x, Exact) { return x != 1; }},
      {"erfcx(x)", IS(scaled_erfc(x)), none, {4, 4}, is_finite},
      {"erfinv(x)", IS(inverse_erf(x, 1 - std::abs(x))), none, {2, 5}},
      {"j0(x)", IS(std::cyl_bessel_j(0, x)), none, {19, 23000}, is_oscillating, true},
      {"j1(x)", IS(std::cyl_bessel_j(1, x)), none, {19, 23000}, is_oscillating, true},
      {"jn(2, x)", IS(std::cyl_bessel_j(2, x)), none, {19, 23000}, is_oscillating, true},
      {"y0(x)", IS(std::cyl_neumann(0, x)), none, {19, 23000}, is_oscillating, true},
      {"y1(x)", IS(std::cyl_neumann(1, x)), none, {19, 23000}, is_oscillating, true},
      {"yn(2, x)", IS(std::cyl_neumann(2, x)), none, {19, 23000}, is_oscillating, true},
      {"llrint(x)", IS(std::rint(x) + 0), none, exact, is_moderate},
      {"lround(x)", IS(std::round(x) + 0), none, exact, is_moderate},
      {"F(norm3d)(x, y, x)", IS(std::hypot(std::hypot(x, y), x)), none, {3, 2}},
      {"F(norm4d)(x, y, x, y)", IS(root_two * std::hypot(x, y)), none, {3, 2}},
      {"normcdf(x)",
       IS(x < -4 && x > -40 ? scaled_erfc(-x / root_two) * std::exp(-x * x / 2) * (1 - std::fma(x, x, -x * x) / 2) / 2
                            : std::erfc(-x / root_two) / 2),
       none,
       {5, 5}},
      {"normcdfinv(x)", IS(-root_two * inverse_erfc(2 * x)), none, {5, 8}, [](Exact x, Exact) { return x != 0.5L; }},
      {"rcbrt(x)", IS(1 / std::cbrt(x)), none, {1, 1}},
      {"F(rhypot)(x, y)", IS(1 / std::hypot(x, y)), none, {2, 1}},
      {"F(rnorm3d)(x, y, x)", IS(1 / std::hypot(std::hypot(x, y), x)), none, {2, 1}},
      {"scalbn(x, n)", IS(std::ldexp(x, small_integer(y))), none, exact},
      {"(sincos(x, &whole, &y), whole)", IS(std::sin(x)), none, {2, 2}},
      {"(sincospi(x, &y, &whole), whole)", IS(cos_pi(x)), none, {1, 2}},
  };
  return functions;
}

}  // namespace tercet::testing
