// Arithmetic that OpenCL C lacks, or leaves undefined. REAL is float or double.

#include "target.h"

#define COMPLEX JOIN(REAL, 2)

static inline COMPLEX complex_product(const COMPLEX a, const COMPLEX b) {
  return (COMPLEX)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Smith's method, which squares nothing and so does not overflow early.
static inline COMPLEX complex_quotient(const COMPLEX a, const COMPLEX b) {
  const bool is_flat = fabs(b.x) >= fabs(b.y);
  const COMPLEX n = is_flat ? a : (COMPLEX)(a.y, -a.x);
  const COMPLEX d = is_flat ? b : (COMPLEX)(b.y, -b.x);
  const REAL ratio = d.y == 0 ? 0 : d.y / d.x;
  return (COMPLEX)(n.x + n.y * ratio, n.y - n.x * ratio) / (d.x + d.y * ratio);
}

// As in NumPy, an integer divided by zero is zero.
static inline ulong quotient_ulong(const ulong a, const ulong b) { return a / max(b, 1UL) * (b != 0); }
static inline ulong remainder_ulong(const ulong a, const ulong b) { return a % max(b, 1UL); }

static inline long quotient_long(const long a, const long b) {
  const ulong size = quotient_ulong(abs(a), abs(b));
  return (a < 0) != (b < 0) ? -size : size;
}

static inline long remainder_long(const long a, const long b) {
  const ulong size = remainder_ulong(abs(a), abs(b));
  return a < 0 ? -size : size;
}
