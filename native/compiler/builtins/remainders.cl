// Exact for subnormal numbers too, which libclc's take for zero.

#define REMAINDERS(T, power_of_two, top, digits)                                                     \
  BUILTIN T ldexp(T x, int n) {                                                                      \
    /* A step down stops short of the subnormal numbers, so that the result is rounded only once. */ \
    for (int round = 0; round < 2 && RARELY(n > top || n < 1 - top); ++round) {                      \
      const int step = n > 0 ? top : 1 - top + digits;                                               \
      x *= power_of_two(step);                                                                       \
      n -= step;                                                                                     \
    }                                                                                                \
    return x * power_of_two(clamp(n, 1 - top, top));                                                 \
  }                                                                                                  \
                                                                                                     \
  /* For a quotient that T holds exactly. The division may have rounded it up. */                    \
  HELPER T small_remainder(T a, T b) {                                                               \
    const T rest = fma(-trunc(a / b), b, a);                                                         \
    return rest < 0 ? rest + b : rest;                                                               \
  }                                                                                                  \
                                                                                                     \
  HELPER T positive_remainder(T a, T b) {                                                            \
    while (RARELY(a > b * power_of_two(digits - 2))) {                                               \
      a = small_remainder(a, ldexp(b, exponent_of(a) - exponent_of(b) - (digits - 3)));              \
    }                                                                                                \
    return a < b ? a : small_remainder(a, b);                                                        \
  }                                                                                                  \
                                                                                                     \
  BUILTIN T fmod(T x, T y) {                                                                         \
    return isfinite(x) && fabs(y) > 0 ? copysign(positive_remainder(fabs(x), fabs(y)), x) : NAN;     \
  }                                                                                                  \
                                                                                                     \
  BUILTIN T remquo(T x, T y, int* quotient) {                                                        \
    const T a = fabs(fmod(x, 128 * y));                                                              \
    const T b = fabs(y);                                                                             \
    T rest = fmod(a, b);                                                                             \
    int count = a >= b ? rint((a - rest) / b) : 0;                                                   \
    if (rest > b - rest || (rest == b - rest && count % 2 != 0)) rest -= b, ++count;                 \
    *quotient = (x < 0) == (y < 0) ? count % 128 : -count % 128;                                     \
    return rest * copysign((T)1, x);                                                                 \
  }                                                                                                  \
                                                                                                     \
  BUILTIN T remainder(T x, T y) {                                                                    \
    int unused;                                                                                      \
    return remquo(x, y, &unused);                                                                    \
  }

REMAINDERS(float, two_to_f, 127, 24)
REMAINDERS(double, two_to, 1023, 53)
