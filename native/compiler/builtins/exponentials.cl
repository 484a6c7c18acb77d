#ifdef __TERCET_CUDA__

/// 2^(x·(high + low) + bias). Beyond the clamp the instruction itself overflows or underflows.
HELPER float exp2_product(float x, float high, float low, int bias) {
  const float whole = fma(__nvvm_saturate_f(fma(x, high / 253, (126.0F + bias) / 253)), 253.0F, ROUNDER_F - 126 - bias);
  return quick_exp2(fma(x, low, fma(x, high, ROUNDER_F - whole))) * two_to_f(as_int(whole) + bias);
}

/// 2^(high + low), where `low` is small.
HELPER float exp2_sum(float high, float low) {
  const float whole = clamp(high + ROUNDER_F, ROUNDER_F - 126, ROUNDER_F + 127);
  return quick_exp2(high + (ROUNDER_F - whole) + low) * two_to_f(as_int(whole));
}

BUILTIN float exp2(float x) { return __nvvm_ex2_approx_f(x); }

#else

HELPER float exp2_sum(float high, float low, int bias) {
  const float whole = high + ROUNDER_F;
  const float fraction = high - (whole - ROUNDER_F) + low;
  const int exponent = (short)as_int(whole) + bias;
  return POLYNOMIAL(fraction, 1, 0.6931472F, 0.24022643F, 0.05550358F, 0.009618992F, 0.0013391685F, 0.0001520166F) *
         two_to_f(exponent >> 1) * two_to_f(exponent - (exponent >> 1));
}

HELPER float exp2_sum(float high, float low) { return exp2_sum(within(high, 200), low, 0); }

HELPER float exp2_product(float x, float high, float low, int bias) {
  x = within(x, 200 / high);
  return exp2_sum(x * high, fma(x, low, fma(x, high, -x * high)), bias);
}

BUILTIN float exp2(float x) { return exp2_sum(x, -0.0F); }

#endif

HELPER float half_of_exp(float x) { return exp2_product(x, M_LOG2E_F, LOG2E_REST_F, -1); }

BUILTIN float exp(float x) { return exp2_product(x, M_LOG2E_F, LOG2E_REST_F, 0); }
BUILTIN float exp10(float x) { return exp2_product(x, 3.321928F, 7.0595370e-8F, 0); }

BUILTIN float expm1(float x) {
  const float bounded = within(x, 89) < -30 ? -30 : within(x, 89);
  const float whole = fabs(x) < 0.41F ? ROUNDER_F : fma(bounded, M_LOG2E_F, ROUNDER_F);
  const float r = fma(whole - ROUNDER_F, 1.9046543e-9F, fma(whole - ROUNDER_F, -M_LN2_F, bounded));
  const float part =
      fma(r * r, POLYNOMIAL(r, 0.5F, 0.16666663F, 0.041666295F, 0.008333997F, 0.001395171F, 0.00019623741F), r);
  const float scale = two_to_f((short)as_int(whole) - 1);
  return fabs(x) < 0.41F ? copysign(part, x) : 2 * fma(part, scale, scale - 0.5F);
}

/// e^r · 2^whole, for |r| up to ln(2) / 2. An extreme result may not be normal, and one beyond is 0 or infinite by x.
HELPER double scaled_exp(double r, double whole, bool is_extreme, bool is_beyond, double x) {
  const double part =
      POLYNOMIAL(r, 1, 1, 0.5000000000000011, 0.16666666666666433, 0.0416666666665269, 0.008333333333481784,
                 0.0013888888944374356, 0.00019841269533819503, 2.4801492403578447e-05, 2.7557562148053303e-06,
                 2.763047730201455e-07, 2.50077129160571e-08);
  const int exponent = as_int2(whole).x;
  if (RARELY(is_extreme)) {
    if (is_beyond) return x < 0 ? 0 : x + INFINITY;
    return part * two_to(exponent >> 1) * two_to(exponent - (exponent >> 1));
  }
  return with_high_word(part, high_word(part) + ((uint)exponent << 20));
}

/// Whether x is NaN, or at least about `limit` in size. It takes no double arithmetic, which most GPUs are slow at.
HELPER bool reaches(double x, double limit) { return (high_word(x) & INT_MAX) >= high_word(limit); }

HELPER double exp_rest(double x, double whole) {
  return fma(whole - ROUNDER, -LN2_REST, fma(whole - ROUNDER, -M_LN2, x));
}

HELPER double exp_sum(double x, double low) {
  const double whole = fma(x, M_LOG2E, ROUNDER);
  return scaled_exp(exp_rest(x, whole) + low, whole, reaches(x, 707), reaches(x, 750), x);
}

BUILTIN double exp(double x) { return exp_sum(x, -0.0); }

BUILTIN double exp2(double x) {
  const double whole = x + ROUNDER;
  const double fraction = x - (whole - ROUNDER);
  return scaled_exp(fma(fraction, M_LN2, fraction * LN2_REST), whole, reaches(x, 1020), reaches(x, 1080), x);
}

BUILTIN double exp10(double x) {
  const double whole = fma(x, 3.321928094887362, ROUNDER);
  const double r = fma(whole - ROUNDER, 2.8037281277851704e-18, fma(whole - ROUNDER, -0.3010299956639812, x));
  return scaled_exp(fma(r, M_LN10, r * LN10_REST), whole, reaches(x, 307), reaches(x, 330), x);
}

HELPER double half_of_exp(double x) {
  const double whole = fma(x, M_LOG2E, ROUNDER);
  return scaled_exp(exp_rest(x, whole), whole - 1, reaches(x, 706), reaches(x, 750), x);
}

BUILTIN double expm1(double x) {
  if (RARELY(reaches(x, 700))) return exp(x) - 1;
  const double whole = reaches(x, 0.41) ? fma(x, M_LOG2E, ROUNDER) : ROUNDER;
  const double r = exp_rest(x, whole);
  const double part =
      fma(r * r,
          POLYNOMIAL(r, 0.5, 0.1666666666666672, 0.04166666666666685, 0.00833333333328835, 0.0013888888888805243,
                     0.00019841269964388265, 2.48015874617097e-05, 2.7557172172363436e-06, 2.755717043977743e-07,
                     2.513182096047668e-08, 2.0943276634545797e-09),
          r);
  const double scale = two_to(as_int2(whole).x);
  return copysign(fma(part, scale, scale - 1), x);
}
