// CUDA's operations with a rounding mode.

/// As on a GPU, a conversion to an integer saturates, and NaN gives `for_nan`.
#define TO_INTEGER(name, Integer, T, intrinsic, for_nan)       \
  Integer saturate_##name##_##T(T) __asm__("llvm." intrinsic); \
  HELPER Integer to_##name(T x) { return isnan(x) ? for_nan : saturate_##name##_##T(x); }

TO_INTEGER(int, int, float, "fptosi.sat.i32.f32", 0)
TO_INTEGER(uint, uint, float, "fptoui.sat.i32.f32", 0)
TO_INTEGER(ll, long, float, "fptosi.sat.i64.f32", LONG_MIN)
TO_INTEGER(ull, ulong, float, "fptoui.sat.i64.f32", LONG_MIN)
TO_INTEGER(int, int, double, "fptosi.sat.i32.f64", INT_MIN)
TO_INTEGER(uint, uint, double, "fptoui.sat.i32.f64", INT_MIN)
TO_INTEGER(ll, long, double, "fptosi.sat.i64.f64", LONG_MIN)
TO_INTEGER(ull, ulong, double, "fptoui.sat.i64.f64", LONG_MIN)

/// Rounded down, an exact zero sum is negative.
#define SUM(T, mode, a, b) mode(mode((T)0, -1) < 0 ? -(-(a) - (b)) : (a) + (b), sum_excess(a, b))

#define FROM_INTEGER(T, name, Integer, mode) \
  T CUDA(name##2##T##_##mode)(Integer x) { return mode((T)x, excess_over((T)x, x)); }

#define OPERATIONS(T, t, mode, to_whole)                                                                   \
  T CUDA(t##add_##mode)(T a, T b) { return SUM(T, mode, a, b); }                                           \
  T CUDA(t##sub_##mode)(T a, T b) { return SUM(T, mode, a, -b); }                                          \
  T CUDA(t##mul_##mode)(T a, T b) { return mode(a * b, fma((double)a, (double)b, (double)-(a * b))); }     \
  T CUDA(t##div_##mode)(T a, T b) {                                                                        \
    return mode(a / b, fma((double)-(a / b), (double)b, (double)a) * copysign((T)1, b));                   \
  }                                                                                                        \
  T CUDA(t##rcp_##mode)(T x) { return __tercet_##t##div_##mode(1, x); }                                    \
  T CUDA(t##sqrt_##mode)(T x) { return mode(sqrt(x), fma((double)-sqrt(x), (double)sqrt(x), (double)x)); } \
  int CUDA(T##2int_##mode)(T x) { return to_int(to_whole(x)); }                                            \
  uint CUDA(T##2uint_##mode)(T x) { return to_uint(to_whole(x)); }                                         \
  long CUDA(T##2ll_##mode)(T x) { return to_ll(to_whole(x)); }                                             \
  ulong CUDA(T##2ull_##mode)(T x) { return to_ull(to_whole(x)); }                                          \
  FROM_INTEGER(T, ll, long, mode)                                                                          \
  FROM_INTEGER(T, ull, ulong, mode)

#define ROUNDED(mode, to_whole)                                                             \
  OPERATIONS(float, f, mode, to_whole)                                                      \
  OPERATIONS(double, d, mode, to_whole)                                                     \
  FROM_INTEGER(float, int, int, mode)                                                       \
  FROM_INTEGER(float, uint, uint, mode)                                                     \
  float CUDA(double2float_##mode)(double x) { return mode((float)x, x - (float)x); }        \
  float CUDA(fmaf_##mode)(float a, float b, float c) {                                      \
    const double product = (double)a * b;                                                   \
    return mode(fma(a, b, c), product + c - fma(a, b, c) + sum_excess(product, (double)c)); \
  }

ROUNDED(rn, rint)
ROUNDED(rz, trunc)
ROUNDED(ru, ceil)
ROUNDED(rd, floor)
