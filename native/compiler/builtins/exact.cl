// Functions of an instruction or two. Having them here spares most kernels the time to open libclc.

#define EXACT(T, below_half)                                                          \
  BUILTIN T fabs(T x) { return __builtin_elementwise_abs(x); }                        \
  BUILTIN T ceil(T x) { return __builtin_elementwise_ceil(x); }                       \
  BUILTIN T floor(T x) { return __builtin_elementwise_floor(x); }                     \
  BUILTIN T rint(T x) { return __builtin_elementwise_rint(x); }                       \
  BUILTIN T trunc(T x) { return __builtin_elementwise_trunc(x); }                     \
  BUILTIN T sqrt(T x) { return __builtin_elementwise_sqrt(x); }                       \
  BUILTIN T copysign(T x, T sign) { return __builtin_elementwise_copysign(x, sign); } \
  BUILTIN T fma(T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }         \
  BUILTIN T fmax(T a, T b) { return __builtin_elementwise_max(a, b); }                \
  BUILTIN T fmin(T a, T b) { return __builtin_elementwise_min(a, b); }                \
  BUILTIN T max(T a, T b) { return fmax(a, b); }                                      \
  BUILTIN T min(T a, T b) { return fmin(a, b); }                                      \
  BUILTIN T clamp(T x, T low, T high) { return fmin(fmax(x, low), high); }            \
  BUILTIN int isnan(T x) { return x != x; }                                           \
  BUILTIN int isinf(T x) { return fabs(x) == INFINITY; }                              \
  BUILTIN int isfinite(T x) { return fabs(x) < INFINITY; }                            \
  BUILTIN T round(T x) { return trunc(x + copysign(below_half, x)); }                 \
  BUILTIN T mad(T a, T b, T c) { _Pragma("OPENCL FP_CONTRACT ON") return a * b + c; }

EXACT(float, 0x1.fffffep-2F)
EXACT(double, 0x1.fffffffffffffp-2)
