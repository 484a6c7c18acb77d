#include <tercet/math_names.h>

// Each function comes as sinf(float), sin(double) and sin(float).
#define __TERCET_MATH(name, form)                                      \
  extern "C" __device__ form(name##f, float) __TERCET_LINKED(name##f); \
  extern "C" __device__ form(name, double) __TERCET_LINKED(name);      \
  __device__ form(name, float) __TERCET_LINKED(name##f);

#define __TERCET_ONE(name, T) T name(T)
#define __TERCET_TWO(name, T) T name(T, T)
#define __TERCET_THREE(name, T) T name(T, T, T)
#define __TERCET_FOUR(name, T) T name(T, T, T, T)
#define __TERCET_TO_INT(name, T) int name(T)
#define __TERCET_TO_LONG(name, T) long name(T)
#define __TERCET_TO_LONG_LONG(name, T) long long name(T)
#define __TERCET_SCALE(name, T) T name(T, int)
#define __TERCET_SCALE_LONG(name, T) T name(T, long)
#define __TERCET_EXPONENT(name, T) T name(T, int*)
#define __TERCET_PARTS(name, T) T name(T, T*)
#define __TERCET_QUOTIENT(name, T) T name(T, T, int*)
#define __TERCET_PAIR(name, T) void name(T, T*, T*)
#define __TERCET_ARRAY(name, T) T name(int, const T*)
#define __TERCET_ORDER(name, T) T name(int, T)

#define __TERCET_UNARY(name) __TERCET_MATH(name, __TERCET_ONE)
#define __TERCET_BINARY(name) __TERCET_MATH(name, __TERCET_TWO)
__TERCET_STANDARD_UNARY(__TERCET_UNARY)
__TERCET_STANDARD_BINARY(__TERCET_BINARY)
__TERCET_UNARY(cospi)
__TERCET_UNARY(erfcinv)
__TERCET_UNARY(erfcx)
__TERCET_UNARY(erfinv)
__TERCET_UNARY(exp10)
__TERCET_UNARY(normcdf)
__TERCET_UNARY(normcdfinv)
__TERCET_UNARY(rcbrt)
__TERCET_UNARY(rsqrt)
__TERCET_UNARY(sinpi)
__TERCET_UNARY(j0)
__TERCET_UNARY(j1)
__TERCET_UNARY(y0)
__TERCET_UNARY(y1)
__TERCET_UNARY(cyl_bessel_i0)
__TERCET_UNARY(cyl_bessel_i1)
__TERCET_BINARY(rhypot)
__TERCET_MATH(fma, __TERCET_THREE)
__TERCET_MATH(norm3d, __TERCET_THREE)
__TERCET_MATH(rnorm3d, __TERCET_THREE)
__TERCET_MATH(norm4d, __TERCET_FOUR)
__TERCET_MATH(rnorm4d, __TERCET_FOUR)
__TERCET_MATH(ilogb, __TERCET_TO_INT)
__TERCET_MATH(lrint, __TERCET_TO_LONG)
__TERCET_MATH(lround, __TERCET_TO_LONG)
__TERCET_MATH(llrint, __TERCET_TO_LONG_LONG)
__TERCET_MATH(llround, __TERCET_TO_LONG_LONG)
__TERCET_MATH(ldexp, __TERCET_SCALE)
__TERCET_MATH(scalbn, __TERCET_SCALE)
__TERCET_MATH(scalbln, __TERCET_SCALE_LONG)
__TERCET_MATH(frexp, __TERCET_EXPONENT)
__TERCET_MATH(modf, __TERCET_PARTS)
__TERCET_MATH(remquo, __TERCET_QUOTIENT)
__TERCET_MATH(sincos, __TERCET_PAIR)
__TERCET_MATH(sincospi, __TERCET_PAIR)
__TERCET_MATH(norm, __TERCET_ARRAY)
__TERCET_MATH(rnorm, __TERCET_ARRAY)
__TERCET_MATH(jn, __TERCET_ORDER)
__TERCET_MATH(yn, __TERCET_ORDER)

__device__ float pow(float, int) __TERCET_LINKED(powif);
__device__ double pow(double, int) __TERCET_LINKED(powi);
__TERCET_FUNCTION float fdividef(float a, float b) { return a / b; }
__TERCET_FUNCTION float nanf(const char*) { return __builtin_nanf(""); }
__TERCET_FUNCTION double nan(const char*) { return __builtin_nan(""); }

#define __TERCET_CLASSIFY(T)                                             \
  __TERCET_FUNCTION bool isfinite(T x) { return __builtin_isfinite(x); } \
  __TERCET_FUNCTION bool isinf(T x) { return __builtin_isinf(x); }       \
  __TERCET_FUNCTION bool isnan(T x) { return __builtin_isnan(x); }       \
  __TERCET_FUNCTION bool signbit(T x) { return __builtin_signbit(x); }   \
  __TERCET_FUNCTION T abs(T x) { return __builtin_elementwise_abs(x); }
__TERCET_CLASSIFY(float)
__TERCET_CLASSIFY(double)

#define __TERCET_ABS(name, T) \
  __TERCET_FUNCTION T name(T x) { return __builtin_elementwise_abs(x); }
__TERCET_ABS(abs, int)
__TERCET_ABS(abs, long)
__TERCET_ABS(abs, long long)
__TERCET_ABS(labs, long)
__TERCET_ABS(llabs, long long)

#define __TERCET_EXTREMES(prefix, T, A, B)                                                    \
  __TERCET_FUNCTION T prefix##min(A a, B b) { return __builtin_elementwise_min((T)a, (T)b); } \
  __TERCET_FUNCTION T prefix##max(A a, B b) { return __builtin_elementwise_max((T)a, (T)b); }
#define __TERCET_MIXED_EXTREMES(Narrow, Wide) \
  __TERCET_EXTREMES(, Narrow, Narrow, Narrow) \
  __TERCET_EXTREMES(, Wide, Wide, Wide)       \
  __TERCET_EXTREMES(, Wide, Narrow, Wide)     \
  __TERCET_EXTREMES(, Wide, Wide, Narrow)
__TERCET_MIXED_EXTREMES(int, unsigned)
__TERCET_MIXED_EXTREMES(long, unsigned long)
__TERCET_MIXED_EXTREMES(long long, unsigned long long)
__TERCET_MIXED_EXTREMES(float, double)
__TERCET_EXTREMES(u, unsigned, unsigned, unsigned)
__TERCET_EXTREMES(ll, long long, long long, long long)
__TERCET_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)
