/// ln Γ(x) by Stirling's series, for x from 12.
HELPER Wide stirling(double x) {
  const double inverse = quick_reciprocal(x);
  const double series = inverse * POLYNOMIAL(inverse * inverse, 1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680,
                                             1.0 / 1188, -691.0 / 360360, 1.0 / 156);
  const Wide product = wide_product(wide_log(x), x - 0.5);
  const Wide difference = wide_sum(product.high, -x);
  const Wide sum = wide_sum(difference.high, 0.9189385332046728);
  return wide_sum(sum.high, sum.low + difference.low + product.low - 3.8782941580672414e-17 + series);
}

BUILTIN double tgamma(double x) {
  if (isnan(x) || (x < 0 && x == trunc(x))) return NAN;
  if (fabs(x) >= 12) {
    const Wide logarithm = stirling(fmin(fabs(x), 200));
    if (x > 0) return exp_sum(logarithm.high, logarithm.low);
    // In two factors, since the result can be a normal number when 1 / Γ(-x) is not.
    const double root = exp_sum(-logarithm.high / 2, -logarithm.low / 2);
    return -M_PI / (x * sinpi(x)) * root * root;
  }
  const double t = x - rint(x);
  double above = 1;
  double below = POLYNOMIAL(t, 1, 0.5772156649015329, -0.6558780715202539, -0.042002635034096174, 0.16653861138229356, -0.04219773455549242, -0.009621971527947363, 0.0072189432453704195, -0.0011651675906983023, -0.00021524165701498367, 0.000128050271910268, -2.0134983300875264e-05, -1.25043973658171e-06, 1.133578120073034e-06, -2.05786528038041e-07, 4.861168027921013e-09, 5.21605211770479e-09);  // 1 / Γ(1 + t)
  for (double factor = x - 1; factor > t + 0.5; factor -= 1) above *= factor;
  for (double factor = x; factor < t + 0.5; factor += 1) below *= factor;
  return above / below;
}

BUILTIN float tgamma(float x) { return tgamma((double)x); }
BUILTIN float lgamma(float x) { return lgamma((double)x); }
BUILTIN float lgamma_r(float x, int* sign) { return lgamma_r((double)x, sign); }
SECOND_RESULT(lgamma_r, float, int)
