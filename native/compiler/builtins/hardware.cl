// What a GPU has an instruction for. Each is within about an ulp, for arguments and results that are normal numbers.

#ifdef __TERCET_CUDA__

HELPER float quick_reciprocal(float x) { return __nvvm_rcp_approx_ftz_f(x); }
HELPER float quick_exp2(float x) { return __nvvm_ex2_approx_ftz_f(x); }
HELPER float quick_log2(float x) { return __nvvm_lg2_approx_ftz_f(x); }
HELPER float quick_sqrt(float x) { return __nvvm_sqrt_approx_ftz_f(x); }

HELPER double quick_reciprocal(double x) {
  const double guess = __nvvm_rcp_approx_ftz_d(x);
  const double error = __builtin_fma(-x, guess, 1);
  return __builtin_fma(__builtin_fma(error, error, error), guess, guess);
}

BUILTIN float rsqrt(float x) { return __nvvm_rsqrt_approx_f(x); }
BUILTIN double rsqrt(double x) { return __nvvm_rsqrt_approx_d(x); }

#else

HELPER float quick_reciprocal(float x) { return 1 / x; }
HELPER float quick_exp2(float x) { return exp2(x); }
HELPER float quick_log2(float x) { return log2(x); }
HELPER float quick_sqrt(float x) { return sqrt(x); }
HELPER double quick_reciprocal(double x) { return 1 / x; }

BUILTIN float rsqrt(float x) { return 1 / sqrt(x); }
BUILTIN double rsqrt(double x) { return 1 / sqrt(x); }

#endif

HELPER double quick_sqrt(double x) { return sqrt(x); }

HELPER int high_word(double x) { return as_long(x) >> 32; }
HELPER double with_high_word(double x, int word) { return as_double((int2)(as_int2(x).x, word)); }

/// For the exponents of normal numbers.
HELPER float two_to_f(int exponent) { return as_float((uint)(exponent + 127) << 23); }
HELPER double two_to(int exponent) { return with_high_word(0, (uint)(exponent + 1023) << 20); }

/// Of a positive, finite number.
HELPER int exponent_of(float x) { return x < FLT_MIN ? (as_int(x * 0x1p23F) >> 23) - 150 : (as_int(x) >> 23) - 127; }
HELPER int exponent_of(double x) {
  return x < DBL_MIN ? (high_word(x * 0x1p52) >> 20) - 1075 : (high_word(x) >> 20) - 1023;
}

/// Unlike `clamp`, it keeps NaN.
HELPER float within(float x, float limit) { return fabs(x) > limit ? copysign(limit, x) : x; }
HELPER double within(double x, double limit) { return fabs(x) > limit ? copysign(limit, x) : x; }

/// The first must be zero, or have the larger exponent.
HELPER Wide wide_sum(double large, double small) {
  const double sum = large + small;
  return (Wide){sum, large - sum + small};
}

HELPER Wide wide_product(Wide a, double b) {
  const double product = a.high * b;
  return (Wide){product, fma(a.low, b, fma(a.high, b, -product))};
}
