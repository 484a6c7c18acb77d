BUILTIN float cosh(float x) {
  const float rising = half_of_exp(fabs(x));
  return fma(0.25F, quick_reciprocal(rising), rising);
}

BUILTIN float sinh(float x) {
  const float rising = half_of_exp(fabs(x));
  const float small =
      fma(x * x * fabs(x), POLYNOMIAL(x * x, 0.16666667F, 0.008333315F, 0.00019841664F, 2.7899996e-06F), fabs(x));
  return copysign(fabs(x) < 1 ? small : fma(-0.25F, quick_reciprocal(rising), rising), x);
}

BUILTIN double cosh(double x) {
  const double rising = half_of_exp(fabs(x));
  return reaches(x, 700) ? rising : fma(0.25, quick_reciprocal(rising), rising);
}

BUILTIN double sinh(double x) {
  const double a = fabs(x);
  if (a < 1)
    return copysign(
        fma(a * a * a,
            POLYNOMIAL(a * a, 0.16666666666666669, 0.008333333333333139, 0.00019841269841437933, 2.7557319155266935e-06,
                       2.5052123408391682e-08, 1.6057239653787834e-10, 7.7593311600859e-13),
            a),
        x);
  const double rising = half_of_exp(a);
  return copysign(reaches(x, 700) ? rising : fma(-0.25, quick_reciprocal(rising), rising), x);
}

BUILTIN float tanh(float x) {
  const float small =
      fma(x * x * fabs(x), POLYNOMIAL(x * x, -0.333333F, 0.13331936F, -0.053784717F, 0.020798625F, -0.0058979667F),
          fabs(x));
  const float large = fma(-2.0F, quick_reciprocal(quick_exp2(fabs(x) * (2 * M_LOG2E_F)) + 1), 1.0F);
  return copysign(fabs(x) < 0.6F ? small : large, x);
}

BUILTIN double tanh(double x) {
  const double a = fabs(x);
  if (a < 0.6)
    return copysign(
        fma(a * a * a,
            POLYNOMIAL(a * a, -0.33333333333333126, 0.13333333333299768, -0.05396825394933556, 0.02186948800334794,
                       -0.008863226786641495, 0.0035920374473522097, -0.0014552156906655288, 0.0005871894281704142,
                       -0.00023039880692056914, 7.931616541547245e-05, -1.7179791988283172e-05),
            a),
        x);
  return copysign(fma(-2, quick_reciprocal(exp(2 * within(a, 20)) + 1), 1), x);
}

// Past `large` the root in each is |x| itself, and its square might overflow.
#define INVERSE_HYPERBOLIC(T, large)                                                                            \
  BUILTIN T asinh(T x) {                                                                                        \
    const T a = fabs(x);                                                                                        \
    const T rest = log1p(a > large ? a - 1 : fma(a * a, quick_reciprocal(1 + quick_sqrt(fma(a, a, (T)1))), a)); \
    return copysign(a > large ? rest + (T)M_LN2 : rest, x);                                                     \
  }                                                                                                             \
                                                                                                                \
  BUILTIN T acosh(T x) {                                                                                        \
    const T t = x < 1 ? NAN : x - 1;                                                                            \
    const T rest = log1p(x > large ? t : t + quick_sqrt(fma(t, x, t)));                                         \
    return x > large ? rest + (T)M_LN2 : rest;                                                                  \
  }

INVERSE_HYPERBOLIC(float, 0x1p12F)
INVERSE_HYPERBOLIC(double, 0x1p27)

BUILTIN float atanh(float x) {
  const float a = fabs(x) > 1 ? NAN : fabs(x);
  return copysign(0.5F * log1p(2 * a * quick_reciprocal(1 - a)), x);
}

BUILTIN double atanh(double x) { return copysign(0.5 * log1p(2 * fabs(x) / (1 - fabs(x))), x); }
