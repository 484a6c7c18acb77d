// Running sums of type TOTAL. A floating-point one keeps what rounding takes away, which doubles its precision.

#if TERM_IS_INTEGER

typedef TOTAL Sum;

static inline Sum sum_of(const TOTAL value) { return value; }
static inline Sum add_sums(const Sum a, const Sum b) { return (ulong)a + (ulong)b; }
static inline TOTAL sum_plus(const Sum sum, const TOTAL value) { return add_sums(sum, value); }

#else

typedef struct {
  TOTAL high;
  TOTAL low;
} Sum;

static inline Sum sum_of(const TOTAL value) { return (Sum){value, (TOTAL)0}; }

// Knuth's two-sum, and then the two halves are brought back to their places.
static inline Sum add_sums(const Sum a, const Sum b) {
  const TOTAL rounded = a.high + b.high;
  const TOTAL from_b = rounded - a.high;
  const TOTAL error = (a.high - (rounded - from_b)) + (b.high - from_b) + (a.low + b.low);
  const TOTAL high = rounded + error;
  return (Sum){isfinite(high) ? high : rounded, isfinite(high) ? error - (high - rounded) : (TOTAL)0};
}

static inline TOTAL sum_plus(const Sum sum, const TOTAL value) { return sum.high + (sum.low + value); }

#endif
