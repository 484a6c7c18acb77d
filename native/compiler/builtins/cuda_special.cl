// The functions that CUDA has beyond OpenCL. They are written for precision, not for speed.

#define SLOW static __attribute__((overloadable, noinline))

HELPER double rcbrt(double x) {
  const double guess = 1 / cbrt(x);
  const Wide cube = wide_product(wide_product(wide_product((Wide){x, 0}, guess), guess), guess);
  return x + x == x ? guess : fma(guess / 3, 1 - cube.high - cube.low, guess);
}

SLOW double erfcx(double x) {
  if (x > 26) {
    const double t = -0.5 / x / x;
    return M_2_SQRTPI / 2 * POLYNOMIAL(t, 1, 1, 3, 15, 105, 945, 10395, 135135, 2027025) / x;
  }
  return x < -27 ? INFINITY : exp_sum(x * x, fma(x, x, -x * x)) * erfc(x);
}

SLOW double normcdf(double x) {
  // Far out, the rounding of erfc's argument would show. Its slope there is about -2t erfc t.
  const Wide t = wide_product((Wide){-M_SQRT1_2, 4.833646656726457e-17}, within(x, 40));
  const double tail = erfc(t.high);
  return 0.5 * (t.high > 1 ? fma(-2 * t.high * t.low, tail, tail) : tail);
}

/// The x at which erfc is `tail` and erf is `center`, by Newton's method on whichever is the smaller.
SLOW double error_function_root(double center, double tail) {
  if (!(tail > 0)) return tail == 0 ? INFINITY : NAN;
  double x = center < 0.5 ? 0 : sqrt(-log(tail));
  for (int step = 0; step < 8; ++step) {
    if (center < 0.5) {
      x += (center - erf(x)) * exp(x * x) / M_2_SQRTPI;
    } else {
      const double excess = x > 2 ? fma(-x, x, -log(tail)) + log(erfcx(x)) : log(erfc(x) / tail);
      x += excess * erfcx(x) / M_2_SQRTPI;
    }
  }
  return x;
}

HELPER double erfinv(double y) { return copysign(error_function_root(fabs(y), 1 - fabs(y)), y); }
HELPER double erfcinv(double y) { return copysign(error_function_root(fabs(1 - y), y > 1 ? 2 - y : y), 1 - y); }
HELPER double normcdfinv(double p) { return 0 - M_SQRT2 * erfcinv(2 * p); }

/// The modified Bessel function of order 0 or 1.
SLOW double bessel_i(int order, double x) {
  const double a = within(fabs(x), 720);
  Wide term = {order == 0 || a > 25 ? 1 : a / 2, 0};
  Wide sum = term;
  for (int k = 1; k < (a > 25 ? 30 : 60); ++k) {
    // The power series, or far out the asymptotic one.
    const double divisor = a > 25 ? 8 * k * a : 4 * k * (k + order);
    term = a > 25 ? wide_product(term, (2 * k - 1) * (2 * k - 1) - 4 * order) : wide_product(wide_product(term, a), a);
    const double quotient = term.high / divisor;
    term = (Wide){quotient, (fma(-quotient, divisor, term.high) + term.low) / divisor};
    sum = (Wide){sum.high + term.high, sum.low + term.low + sum_excess(sum.high, term.high)};
  }
  double size = sum.high + sum.low;
  if (a > 25) size = exp(a / 2) * (size * rsqrt(2 * M_PI * a)) * exp(a / 2);
  return order == 0 ? size : copysign(size, x);
}

HELPER double cyl_bessel_i0(double x) { return bessel_i(0, x); }
HELPER double cyl_bessel_i1(double x) { return bessel_i(1, x); }

ONE_THROUGH_DOUBLE(cyl_bessel_i0)
ONE_THROUGH_DOUBLE(cyl_bessel_i1)
ONE_THROUGH_DOUBLE(erfcinv)
ONE_THROUGH_DOUBLE(erfcx)
ONE_THROUGH_DOUBLE(erfinv)
ONE_THROUGH_DOUBLE(normcdf)
ONE_THROUGH_DOUBLE(normcdfinv)
ONE_THROUGH_DOUBLE(rcbrt)

#define LENGTHS(T, f)                                                                                 \
  HELPER T length_of(int count, const T* parts, bool inverted) {                                      \
    double largest = 0;                                                                               \
    for (int i = 0; i < count; ++i) largest = fmax(largest, (double)fabs(parts[i]));                  \
    if (isinf(largest)) return inverted ? 0 : INFINITY;                                               \
    const double scale = largest > 0x1p400 ? 0x1p-600 : largest < 0x1p-400 ? 0x1p600 : 1;             \
    Wide sum = {0, 0};                                                                                \
    for (int i = 0; i < count; ++i) {                                                                 \
      const Wide square = wide_product((Wide){parts[i] * scale, 0}, parts[i] * scale);                \
      sum = (Wide){sum.high + square.high, sum.low + square.low + sum_excess(sum.high, square.high)}; \
    }                                                                                                 \
    const double root = sqrt(sum.high + sum.low);                                                     \
    if (!inverted || root == 0) return inverted ? INFINITY : root / scale;                            \
    const double excess = (fma(-root, root, sum.high) + sum.low) / (2 * sum.high);                    \
    return fma(fma(-1 / root, root, 1) - excess, 1 / root, 1 / root) * scale;                         \
  }                                                                                                   \
  T CUDA(norm##f)(int count, const T* parts) { return length_of(count, parts, false); }               \
  T CUDA(rnorm##f)(int count, const T* parts) { return length_of(count, parts, true); }               \
  T CUDA(rhypot##f)(T x, T y) {                                                                       \
    const T parts[] = {x, y};                                                                         \
    return length_of(2, parts, true);                                                                 \
  }                                                                                                   \
  T CUDA(norm3d##f)(T x, T y, T z) {                                                                  \
    const T parts[] = {x, y, z};                                                                      \
    return length_of(3, parts, false);                                                                \
  }                                                                                                   \
  T CUDA(rnorm3d##f)(T x, T y, T z) {                                                                 \
    const T parts[] = {x, y, z};                                                                      \
    return length_of(3, parts, true);                                                                 \
  }                                                                                                   \
  T CUDA(norm4d##f)(T x, T y, T z, T w) {                                                             \
    const T parts[] = {x, y, z, w};                                                                   \
    return length_of(4, parts, false);                                                                \
  }                                                                                                   \
  T CUDA(rnorm4d##f)(T x, T y, T z, T w) {                                                            \
    const T parts[] = {x, y, z, w};                                                                   \
    return length_of(4, parts, true);                                                                 \
  }

LENGTHS(float, f)
LENGTHS(double, )

// The Bessel functions of the first and second kind are those of the host's C library.

double j0(double x);
double j1(double x);
double y0(double x);
double y1(double x);
double jn(int order, double x);
double yn(int order, double x);

ONE_THROUGH_DOUBLE(j0)
ONE_THROUGH_DOUBLE(j1)
ONE_THROUGH_DOUBLE(y0)
ONE_THROUGH_DOUBLE(y1)

#define WITH_ORDER(name, T, f) \
  T CUDA(name##f)(int order, T x) { return order < 0 ? NAN : name(order, x); }
WITH_ORDER(jn, float, f)
WITH_ORDER(jn, double, )
WITH_ORDER(yn, float, f)
WITH_ORDER(yn, double, )
