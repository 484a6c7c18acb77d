// BLAS's four types. REAL is float or double, as IS_DOUBLE says; PARTS is 2 for complex numbers.

#include "target.h"

#if PARTS == 2
typedef JOIN(REAL, 2) Number;
static inline Number times(const Number a, const Number b) { return a.x * b + a.y * (Number)(-b.y, b.x); }
static inline Number conjugate(const Number a) { return (Number)(a.x, -a.y); }
#else
typedef REAL Number;
static inline Number times(const Number a, const Number b) { return a * b; }
static inline Number conjugate(const Number a) { return a; }
#endif
