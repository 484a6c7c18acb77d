#define MAD_HI(n, T) \
  BUILTIN T##n mad_hi(T##n a, T##n b, T##n c) { return mul_hi(a, b) + c; }

#define INTEGER(T)                                                       \
  BUILTIN T min(T a, T b) { return a < b ? a : b; }                      \
  BUILTIN T max(T a, T b) { return a < b ? b : a; }                      \
  BUILTIN T clamp(T x, T low, T high) { return min(max(x, low), high); } \
  MAD_HI(, T)                                                            \
  EACH_VECTOR(MAD_HI, T)

BUILTIN int mul_hi(int a, int b) { return (long)a * b >> 32; }
BUILTIN uint mul_hi(uint a, uint b) { return (ulong)a * b >> 32; }
BUILTIN long mul_hi(long a, long b) { return (__int128)a * b >> 64; }
BUILTIN ulong mul_hi(ulong a, ulong b) { return (unsigned __int128)a * b >> 64; }

EACH_INTEGER(INTEGER)

// Past 24 bits the result is ours to choose, and a full multiplication is the fastest.
BUILTIN int mul24(int a, int b) { return (uint)a * b; }
BUILTIN uint mul24(uint a, uint b) { return a * b; }
BUILTIN int mad24(int a, int b, int c) { return (uint)a * b + c; }
BUILTIN uint mad24(uint a, uint b, uint c) { return a * b + c; }

BUILTIN uint abs(int x) { return x < 0 ? -(uint)x : x; }
BUILTIN ulong upsample(uint high, uint low) { return (ulong)high << 32 | low; }
