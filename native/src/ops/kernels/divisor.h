// Indices of INDEX_BITS bits, and their division by a number that the host has prepared (Granlund and Montgomery).

#if INDEX_BITS == 32
typedef int Index;
static inline uint high_product(uint a, uint b) { return (ulong)a * b >> 32; }
#else
typedef long Index;
static inline ulong high_product(ulong a, ulong b) { return mul_hi(a, b); }
#endif

typedef struct {
  long value;
  ulong multiplier;
  long shift;
} Divisor;

// `n` is not negative.
static inline Index quotient(Index n, Divisor d) { return (high_product(n, d.multiplier) + n) >> (int)d.shift; }

// Takes the fastest coordinate off a flat index.
static inline Index split_off(Index* index, Divisor length) {
  const Index rest = quotient(*index, length);
  const Index coordinate = *index - rest * (Index)length.value;
  *index = rest;
  return coordinate;
}
