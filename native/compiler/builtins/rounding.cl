// Rounding in a given direction takes the nearest result, and steps on if the exact one lies that way.

// `excess` has the sign of the exact result less the nearest.
#define MODES(T)                                                                                           \
  HELPER T rn(T nearest, double excess) { return nearest; }                                                \
  HELPER T ru(T nearest, double excess) { return excess > 0 ? nextafter(nearest, (T)INFINITY) : nearest; } \
  HELPER T rd(T nearest, double excess) { return -ru(-nearest, -excess); }                                 \
  HELPER T rz(T nearest, double excess) {                                                                  \
    return nearest == 0 ? nearest : nearest > 0 ? rd(nearest, excess) : ru(nearest, excess);               \
  }                                                                                                        \
  HELPER T sum_excess(T a, T b) { return fabs(a) > fabs(b) ? a - (a + b) + b : b - (a + b) + a; }

MODES(float)
MODES(double)

#define CONVERSIONS(T, Integer)                                                       \
  HELPER double excess_over(T nearest, Integer x) {                                   \
    const Integer high = x & ~(Integer)0xffff; /* Both parts are exact as doubles. */ \
    return (double)high - nearest + (x - high);                                       \
  }                                                                                   \
  BUILTIN T convert_##T##_rtz(Integer x) { return rz((T)x, excess_over((T)x, x)); }   \
  BUILTIN T convert_##T##_rtp(Integer x) { return ru((T)x, excess_over((T)x, x)); }   \
  BUILTIN T convert_##T##_rtn(Integer x) { return rd((T)x, excess_over((T)x, x)); }

// libclc's miss the step next to the largest integer.
CONVERSIONS(float, int)
CONVERSIONS(float, uint)
CONVERSIONS(float, long)
CONVERSIONS(float, ulong)
CONVERSIONS(double, long)
CONVERSIONS(double, ulong)
