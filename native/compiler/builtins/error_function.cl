BUILTIN float erf(float x) {
  // Far from 0 the polynomial is log2(erfc |x|) / |x|.
  const bool is_far = fabs(x) >= 1;
  const float a = within(fabs(x), 4);
  const float t = is_far ? a : x * x;
  const float series = POLYNOMIAL(t, is_far ? -1.6283659F : 0.12837917F, is_far ? -0.916051F : -0.37612626F,
                                  is_far ? -0.15371807F : 0.11283583F, is_far ? 0.03466156F : -0.026853692F,
                                  is_far ? -0.005431262F : 0.005188074F, is_far ? 0.0005083047F : -0.0008007878F,
                                  is_far ? -2.039035e-05F : 7.846108e-05F);
  return is_far ? copysign(1 - quick_exp2(a * series), x) : fma(x, series, x);
}

BUILTIN float erfc(float x) {
  // (1 + 2a) · e^(a²) · erfc a stays near 1, and is smooth in q.
  const float a = within(fabs(x), 10.1F);
  const float q = fma(-4.0F, quick_reciprocal(a + 2), 1.0F);
  const float scaled = POLYNOMIAL(q, 1.2769784F, -0.09276397F, -0.1660309F, 0.16405521F, -0.05420803F, -0.008060238F,
                                  0.00864168F, 0.0013175149F, -0.0012391014F, -0.00040648354F) *
                       quick_reciprocal(fma(2.0F, a, 1.0F));
  const float tail = fma(scaled, fma(-a, a, a * a), scaled) * exp(-a * a);
  return x < 0 ? 2 - tail : tail;
}

/// For |x| up to 1.
HELPER double small_erf(double x) {
  return fma(
      x,
      POLYNOMIAL(x * x, 0.12837916709551256, -0.3761263890318355, 0.11283791670945244, -0.02686617064327476,
                 0.005223977607412102, -0.0008548325989176781, 0.00012055295305634819, -1.4924744390186418e-05,
                 1.6447514447772262e-06, -1.6209152163724592e-07, 1.3722877489214814e-08, -7.801011285597575e-10),
      x);
}

BUILTIN double erfc(double x) {
  if (!reaches(x, 0.5)) return 1 - small_erf(x);
  const double a = within(fabs(x), 27.4);
  const double q = (a - 4) * quick_reciprocal(a + 4);
  const double scaled =
      POLYNOMIAL(q, 1.2329951186255526, -0.13962111684056286, 0.015379652102620248, 0.0680970542547327,
                 -0.10103906603632831, 0.09373283499693937, -0.06633036581195784, 0.03716751556037163,
                 -0.01619773405542581, 0.005031969772995124, -0.0007577733578620315, -0.00019925558996329972,
                 0.00015062227895475572, -2.4402924599192898e-05, -1.1224798566334676e-05, 5.717443937383244e-06,
                 3.012411454715967e-07, -8.346987874363856e-07, 6.292151257399242e-08, 1.1510956168529693e-07,
                 -7.867153946569519e-09, -1.3632218719818387e-08, -1.790084863516488e-09);
  const double tail = scaled * quick_reciprocal(fma(2, a, 1)) * exp_sum(-a * a, fma(-a, a, a * a));
  return x < 0 ? 2 - tail : tail;
}

BUILTIN double erf(double x) {
  if (reaches(x, 1)) return copysign(1 - erfc(fabs(x)), x);
  return small_erf(x);
}
