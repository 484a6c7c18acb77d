// CUDA's math library for the emulator, from OpenCL's.

#define DOUBLE_ONE(name) \
  double CUDA(name)(double x) { return name(x); }
#define ONE(name)  \
  DOUBLE_ONE(name) \
  float CUDA(name##f)(float x) { return name(x); }
#define TWO(name)                                              \
  double CUDA(name)(double x, double y) { return name(x, y); } \
  float CUDA(name##f)(float x, float y) { return name(x, y); }
/// For a function whose bound in CUDA is tighter than our float form meets.
#define ONE_THROUGH_DOUBLE(name) \
  DOUBLE_ONE(name)               \
  float CUDA(name##f)(float x) { return name((double)x); }

HELPER double nearbyint(double x) { return rint(x); }

ONE(acos)
ONE(acosh)
ONE(asin)
ONE(asinh)
ONE(atan)
ONE(atanh)
ONE(cbrt)
ONE(ceil)
ONE(cos)
ONE(cosh)
ONE(erf)
ONE(exp)
ONE(exp10)
ONE(exp2)
ONE(expm1)
ONE(fabs)
ONE(floor)
ONE(log)
ONE(log10)
ONE(log1p)
ONE(log2)
ONE(logb)
ONE(rint)
ONE(round)
ONE(rsqrt)
ONE(sin)
ONE(sinh)
ONE(sqrt)
ONE(tan)
ONE(tanh)
ONE(trunc)
ONE_THROUGH_DOUBLE(cospi)
ONE_THROUGH_DOUBLE(erfc)
ONE_THROUGH_DOUBLE(nearbyint)
ONE_THROUGH_DOUBLE(lgamma)
ONE_THROUGH_DOUBLE(sinpi)
ONE_THROUGH_DOUBLE(tgamma)
TWO(atan2)
TWO(copysign)
TWO(fdim)
TWO(fmax)
TWO(fmin)
TWO(fmod)
TWO(hypot)
TWO(nextafter)
TWO(pow)
TWO(remainder)

float CUDA(powrf)(float x, float y) { return powr(x, y); }
float CUDA(frsqrt_rn)(float x) { return rsqrt((double)x); }

#define OTHER_FORMS(T, f)                                                            \
  T CUDA(fma##f)(T a, T b, T c) { return fma(a, b, c); }                             \
  T CUDA(powi##f)(T x, int n) { return pown(x, n); }                                 \
  T CUDA(ldexp##f)(T x, int n) { return ldexp(x, n); }                               \
  T CUDA(scalbn##f)(T x, int n) { return ldexp(x, n); }                              \
  T CUDA(scalbln##f)(T x, long n) { return ldexp(x, (int)clamp(n, -9999L, 9999L)); } \
  T CUDA(frexp##f)(T x, int* exponent) { return frexp(x, exponent); }                \
  T CUDA(modf##f)(T x, T * whole) { return modf(x, whole); }                         \
  T CUDA(remquo##f)(T x, T y, int* quotient) { return remquo(x, y, quotient); }      \
  int CUDA(ilogb##f)(T x) { return isnan(x) ? INT_MIN : ilogb(x); }                  \
  long CUDA(lrint##f)(T x) { return to_ll(rint(x)); }                                \
  long CUDA(llrint##f)(T x) { return to_ll(rint(x)); }                               \
  long CUDA(lround##f)(T x) { return to_ll(round(x)); }                              \
  long CUDA(llround##f)(T x) { return to_ll(round(x)); }                             \
  void CUDA(sincos##f)(T x, T * sine, T * cosine) { *sine = sincos(x, cosine); }     \
  void CUDA(sincospi##f)(T x, T * sine, T * cosine) { *sine = sinpi((double)x), *cosine = cospi((double)x); }

OTHER_FORMS(float, f)
OTHER_FORMS(double, )
