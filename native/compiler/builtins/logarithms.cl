/// The mantissa of a positive x, taken between `least` and twice that.
HELPER float split(float x, float least, float* exponent) {
  const bool is_tiny = x < FLT_MIN;
  const uint bits = as_uint(is_tiny ? x * 0x1p23F : x);
  const int shift = (bits - as_uint(least)) & 0xff800000;
  *exponent = fma((float)shift, 0x1p-23F, is_tiny ? -23.0F : 0.0F);
  return as_float(bits - shift);
}

HELPER double split(double x, double* exponent) {
  const bool is_tiny = high_word(x) < high_word(DBL_MIN);
  if (RARELY(is_tiny)) x *= 0x1p54;
  const int shift = ((uint)high_word(x) - high_word(M_SQRT1_2)) & 0xfff00000;
  *exponent = (shift >> 20) - (is_tiny ? 54 : 0);
  return with_high_word(x, (uint)high_word(x) - shift);
}

/// `usual`, unless x is zero, negative, infinite or NaN.
HELPER float logarithm_of(float x, float usual) {
  if (as_uint(x) >= as_uint(INFINITY)) usual = fma(x, INFINITY, INFINITY);
  return x == 0 ? -INFINITY : usual;
}

HELPER double logarithm_of(double x, double usual) {
  return RARELY(as_ulong(x) - 1 >= as_ulong((double)INFINITY) - 1) ? (x == 0 ? -INFINITY : x < 0 ? NAN : x) : usual;
}

/// (ln(1 + f) - f) / f, for |f| up to a third.
HELPER float log_tail(float f) {
  return f * POLYNOMIAL(f, -0.5F, 0.3333321F, -0.24999824F, 0.20010717F, -0.16679385F, 0.1400153F, -0.121985786F,
                        0.14003389F, -0.12832594F);
}

BUILTIN float log(float x) {
  float exponent;
  const float f = split(x, 2.0F / 3, &exponent) - 1;
  return logarithm_of(x, fma(exponent, M_LN2_F, fma(f, log_tail(f), f)));
}

BUILTIN float log2(float x) {
  float exponent;
  const float f = split(x, 2.0F / 3, &exponent) - 1;
  return logarithm_of(x, exponent + fma(f, M_LOG2E_F, f * fma(log_tail(f), M_LOG2E_F, LOG2E_REST_F)));
}

BUILTIN float log10(float x) {
  float exponent;
  const float f = split(x, 2.0F / 3, &exponent) - 1;
  const float part = fma(f, M_LOG10E_F, f * fma(log_tail(f), M_LOG10E_F, LOG10E_REST_F));
  return logarithm_of(x, fma(exponent, 0.30103F, part));
}

BUILTIN float log1p(float x) {
  // Scaling x and 1 apart keeps the bits that their sum would lose. The factor 4 keeps the scale a normal number.
  const int shift = (as_uint(1 + x) - as_uint(2.0F / 3)) & 0xff800000;
  const float f = as_float(as_uint(x) - shift) + fma(as_float(as_uint(4.0F) - shift), 0.25F, -1.0F);
  const float usual = fma((float)shift, M_LN2_F * 0x1p-23F, fma(f, log_tail(f), f));
  return copysign(logarithm_of(1 + x, usual), x);
}

/// q = (m - 1) / (m + 1), with which ln m = 2 atanh q.
HELPER Wide atanh_argument(double m) {
  const double reciprocal = quick_reciprocal(m + 1);
  const double q = (m - 1) * reciprocal;
  return (Wide){q, reciprocal * fma(-q, m - 1, fma(-2, q, m - 1))};
}

/// The logarithm of x's mantissa, as 2q and the rest.
HELPER Wide mantissa_log(double x, double* exponent) {
  const Wide q = atanh_argument(split(x, exponent));
  const double square = q.high * q.high;
  return (Wide){2 * q.high,
                fma(q.high * square,
                    POLYNOMIAL(square, 0.6666666666666734, 0.3999999999941676, 0.2857142874200397, 0.22222198606260662,
                               0.18183562880520607, 0.15314081439484958, 0.14795695285796837),
                    2 * q.low)};
}

/// exponent · ln 2 + part. The first term of ln 2 is short enough for its product to be exact.
HELPER Wide add_exponent(double exponent, Wide part) {
  const Wide sum = wide_sum(exponent * 0x1.62e42fefa38p-1, part.high);
  return (Wide){sum.high, fma(exponent, 0x1.ef35793c7673p-45, sum.low + part.low)};
}

HELPER double log_times(double x, double high, double low) {
  double exponent;
  const Wide part = mantissa_log(x, &exponent);
  const Wide sum = add_exponent(exponent, part);
  if (high == 1) return logarithm_of(x, sum.high + sum.low);
  return logarithm_of(x, fma(sum.high, high, fma(sum.low, high, sum.high * low)));
}

BUILTIN double log(double x) { return log_times(x, 1, 0); }
BUILTIN double log2(double x) { return log_times(x, M_LOG2E, LOG2E_REST); }
BUILTIN double log10(double x) { return log_times(x, M_LOG10E, LOG10E_REST); }

BUILTIN double log1p(double x) {
  double exponent;
  const double rounded = 1 + x;
  const Wide part = mantissa_log(rounded, &exponent);
  const Wide sum = add_exponent(exponent, part);
  const double rest = fma(x - (rounded - 1), quick_reciprocal(rounded), sum.low);
  return logarithm_of(rounded, copysign(sum.high + rest, x));
}

/// To about 64 bits, for a finite, positive x.
HELPER Wide wide_log(double x) {
  double exponent;
  const Wide q = atanh_argument(split(x, &exponent));
  const Wide square = wide_product((Wide){q.high, 2 * q.low}, q.high);
  Wide cube = wide_product(square, q.high);
  cube.low = fma(square.high, q.low, cube.low);
  const Wide series =
      wide_sum(2.0 / 3, square.high * POLYNOMIAL(square.high, 0.3999999999999998, 0.28571428571443797,
                                                 0.22222222217804885, 0.18181818841944505, 0.1538455857028216,
                                                 0.13336259173410706, 0.11675884227901709, 0.11980937014713171));
  const Wide tail = wide_product(cube, series.high);
  Wide part = wide_sum(2 * q.high, tail.high);
  part.low += fma(2, q.low, fma(cube.high, series.low + 3.700743415417188e-17, tail.low));
  const Wide sum = add_exponent(exponent, part);
  return wide_sum(sum.high, sum.low);
}
