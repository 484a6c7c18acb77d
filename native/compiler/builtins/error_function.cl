BUILTIN float erf(float x) {
  // Far from 0 the polynomial is log2(erfc |x|) / |x|.
  const bool is_far = fabs(x) >= 1;
  const float a = within(fabs(x), 4);
  const float t = is_far ? a : x * x;
  const float series = POLYNOMIAL(t, is_far ? -1.6283659F : 0.12837917F, is_far ? -0.916051F : -0.37612626F, is_far ? -0.15371807F : 0.11283583F, is_far ? 0.03466156F : -0.026853692F, is_far ? -0.005431262F : 0.005188074F, is_far ? 0.0005083047F : -0.0008007878F, is_far ? -2.039035e-05F : 7.846108e-05F);
  return is_far ? copysign(1 - quick_exp2(a * series), x) : fma(x, series, x);
}

BUILTIN float erfc(float x) {
  // (1 + 2a) · e^(a²) · erfc a stays near 1, and is smooth in q.
  const float a = within(fabs(x), 10.1F);
  const float q = fma(-4.0F, quick_reciprocal(a + 2), 1.0F);
  const float scaled = POLYNOMIAL(q, 1.2769784F, -0.09276397F, -0.1660309F, 0.16405521F, -0.05420803F, -0.008060238F, 0.00864168F, 0.0013175149F, -0.0012391014F, -0.00040648354F) * quick_reciprocal(fma(2.0F, a, 1.0F));
  const float tail = fma(scaled, fma(-a, a, a * a), scaled) * exp(-a * a);
  return x < 0 ? 2 - tail : tail;
}
