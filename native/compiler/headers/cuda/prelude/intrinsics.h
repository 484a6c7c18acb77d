#define __TERCET_BITS(name, To, From) \
  __TERCET_FUNCTION To name(From x) { return __builtin_bit_cast(To, x); }
__TERCET_BITS(__float_as_int, int, float)
__TERCET_BITS(__float_as_uint, unsigned, float)
__TERCET_BITS(__int_as_float, float, int)
__TERCET_BITS(__uint_as_float, float, unsigned)
__TERCET_BITS(__double_as_longlong, long long, double)
__TERCET_BITS(__longlong_as_double, double, long long)

__TERCET_FUNCTION int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__TERCET_FUNCTION int __double2loint(double x) { return __double_as_longlong(x); }
__TERCET_FUNCTION size_t __tercet_join(unsigned high, unsigned low) { return size_t(high) << 32 | low; }
__TERCET_FUNCTION double __hiloint2double(int high, int low) { return __longlong_as_double(__tercet_join(high, low)); }

// Integers.

__TERCET_FUNCTION int __popc(unsigned x) { return __builtin_popcount(x); }
__TERCET_FUNCTION int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__TERCET_FUNCTION int __clz(int x) { return __builtin_clzg(static_cast<unsigned>(x), 32); }
__TERCET_FUNCTION int __clzll(long long x) { return __builtin_clzg(static_cast<size_t>(x), 64); }
__TERCET_FUNCTION int __ffs(int x) { return __builtin_ffs(x); }
__TERCET_FUNCTION int __ffsll(long long x) { return __builtin_ffsll(x); }
__TERCET_FUNCTION unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
__TERCET_FUNCTION unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
__TERCET_FUNCTION int __mul24(int a, int b) {
  return unsigned(int(unsigned(a) << 8) >> 8) * (int(unsigned(b) << 8) >> 8);
}
__TERCET_FUNCTION unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
__TERCET_FUNCTION int __mulhi(int a, int b) { return long(a) * b >> 32; }
__TERCET_FUNCTION unsigned __umulhi(unsigned a, unsigned b) { return size_t(a) * b >> 32; }
__TERCET_FUNCTION long long __mul64hi(long long a, long long b) { return __int128(a) * b >> 64; }
__TERCET_FUNCTION unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
__TERCET_FUNCTION int __hadd(int a, int b) { return (long(a) + b) >> 1; }
__TERCET_FUNCTION int __rhadd(int a, int b) { return (long(a) + b + 1) >> 1; }
__TERCET_FUNCTION unsigned __uhadd(unsigned a, unsigned b) { return (long(a) + b) >> 1; }
__TERCET_FUNCTION unsigned __urhadd(unsigned a, unsigned b) { return (long(a) + b + 1) >> 1; }
__TERCET_FUNCTION unsigned __sad(int a, int b, unsigned sum) { return sum + __builtin_labs(long(a) - b); }
__TERCET_FUNCTION unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + __builtin_labs(long(a) - b); }

__TERCET_FUNCTION unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned bits) {
  return __tercet_join(high, low) << (bits < 32 ? bits : 32) >> 32;
}
__TERCET_FUNCTION unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned bits) {
  return __tercet_join(high, low) >> (bits < 32 ? bits : 32);
}
__TERCET_FUNCTION unsigned __funnelshift_l(unsigned low, unsigned high, unsigned bits) {
  return __funnelshift_lc(low, high, bits % 32);
}
__TERCET_FUNCTION unsigned __funnelshift_r(unsigned low, unsigned high, unsigned bits) {
  return __funnelshift_rc(low, high, bits % 32);
}

__TERCET_FUNCTION unsigned __byte_perm(unsigned low, unsigned high, unsigned picks) {
  unsigned result = 0;
  for (int i = 0; i < 4; ++i) result |= (__tercet_join(high, low) >> 8 * (picks >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

__TERCET_FUNCTION unsigned __fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return (mask >> base & 1) != 0 ? base : ~0U;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned bit = base; bit < 32; bit += step) {
    if ((mask >> bit & 1) != 0 && (offset -= step) == 0) return bit;
  }
  return ~0U;
}

#define __TERCET_DOT(T, Bytes)                                                         \
  __TERCET_FUNCTION T __dp4a(Bytes a, Bytes b, T sum) {                                \
    return static_cast<unsigned>(sum) + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; \
  }                                                                                    \
  __TERCET_FUNCTION T __dp4a(T a, T b, T sum) {                                        \
    return __dp4a(__builtin_bit_cast(Bytes, a), __builtin_bit_cast(Bytes, b), sum);    \
  }
__TERCET_DOT(int, char4)
__TERCET_DOT(unsigned, uchar4)

// Lanes of 8 and 16 bits in a word.

#define __TERCET_LANES(name, Lane, result)                        \
  __TERCET_FUNCTION unsigned name(unsigned x, unsigned y) {       \
    unsigned word = 0;                                            \
    for (int bit = 0; bit < 32; bit += 8 * sizeof(Lane)) {        \
      const int a = (Lane)(x >> bit), b = (Lane)(y >> bit);       \
      word |= ((result) & ((1U << 8 * sizeof(Lane)) - 1)) << bit; \
    }                                                             \
    return word;                                                  \
  }
#define __TERCET_LANE_FUNCTIONS(n, Signed, Unsigned, most)           \
  __TERCET_LANES(__vadd##n, Unsigned, a + b)                         \
  __TERCET_LANES(__vsub##n, Unsigned, a - b)                         \
  __TERCET_LANES(__vaddus##n, Unsigned, a + b > most ? most : a + b) \
  __TERCET_LANES(__vsubus##n, Unsigned, a > b ? a - b : 0)           \
  __TERCET_LANES(__vavgu##n, Unsigned, (a + b + 1) / 2)              \
  __TERCET_LANES(__vabsdiffu##n, Unsigned, a > b ? a - b : b - a)    \
  __TERCET_LANES(__vmaxu##n, Unsigned, a > b ? a : b)                \
  __TERCET_LANES(__vminu##n, Unsigned, a > b ? b : a)                \
  __TERCET_LANES(__vmaxs##n, Signed, a > b ? a : b)                  \
  __TERCET_LANES(__vmins##n, Signed, a > b ? b : a)                  \
  __TERCET_LANES(__vcmpeq##n, Unsigned, -(a == b))                   \
  __TERCET_LANES(__vcmpne##n, Unsigned, -(a != b))
__TERCET_LANE_FUNCTIONS(2, short, unsigned short, 0xffff)
__TERCET_LANE_FUNCTIONS(4, signed char, unsigned char, 0xff)

// Loads and stores with cache hints.

#define __TERCET_LOAD(name)                    \
  template <class T>                           \
  __TERCET_FUNCTION T name(const T* address) { \
    return *address;                           \
  }
#define __TERCET_STORE(name)                                      \
  template <class T>                                              \
  __TERCET_FUNCTION void name(T* address, __remove_cv(T) value) { \
    *address = value;                                             \
  }
__TERCET_LOAD(__ldg)
__TERCET_LOAD(__ldca)
__TERCET_LOAD(__ldcg)
__TERCET_LOAD(__ldcs)
__TERCET_LOAD(__ldcv)
__TERCET_LOAD(__ldlu)
__TERCET_STORE(__stcg)
__TERCET_STORE(__stcs)
__TERCET_STORE(__stwb)
__TERCET_STORE(__stwt)

// The fast functions are the precise ones here.

__device__ float __cosf(float) __TERCET_LINKED(cosf);
__device__ float __exp10f(float) __TERCET_LINKED(exp10f);
__device__ float __expf(float) __TERCET_LINKED(expf);
__device__ float __fdividef(float, float) __TERCET_LINKED(fdiv_rn);
__device__ float __frsqrt_rn(float) __TERCET_LINKED(frsqrt_rn);
__device__ float __log10f(float) __TERCET_LINKED(log10f);
__device__ float __log2f(float) __TERCET_LINKED(log2f);
__device__ float __logf(float) __TERCET_LINKED(logf);
__device__ float __powf(float, float) __TERCET_LINKED(powrf);
__device__ void __sincosf(float, float*, float*) __TERCET_LINKED(sincosf);
__device__ float __sinf(float) __TERCET_LINKED(sinf);
__device__ float __tanf(float) __TERCET_LINKED(tanf);
__TERCET_FUNCTION float __saturatef(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

// Operations with a rounding mode.

#define __TERCET_ROUNDED(Result, name, ...)                                \
  __device__ Result __##name##_rn(__VA_ARGS__) __TERCET_LINKED(name##_rn); \
  __device__ Result __##name##_rz(__VA_ARGS__) __TERCET_LINKED(name##_rz); \
  __device__ Result __##name##_ru(__VA_ARGS__) __TERCET_LINKED(name##_ru); \
  __device__ Result __##name##_rd(__VA_ARGS__) __TERCET_LINKED(name##_rd);

#define __TERCET_ROUNDED_OPERATIONS(T, letter)     \
  __TERCET_ROUNDED(T, letter##add, T, T)           \
  __TERCET_ROUNDED(T, letter##sub, T, T)           \
  __TERCET_ROUNDED(T, letter##mul, T, T)           \
  __TERCET_ROUNDED(T, letter##div, T, T)           \
  __TERCET_ROUNDED(T, letter##rcp, T)              \
  __TERCET_ROUNDED(T, letter##sqrt, T)             \
  __TERCET_ROUNDED(int, T##2int, T)                \
  __TERCET_ROUNDED(unsigned, T##2uint, T)          \
  __TERCET_ROUNDED(long long, T##2ll, T)           \
  __TERCET_ROUNDED(unsigned long long, T##2ull, T) \
  __TERCET_ROUNDED(T, ll2##T, long long)           \
  __TERCET_ROUNDED(T, ull2##T, unsigned long long)
__TERCET_ROUNDED_OPERATIONS(float, f)
__TERCET_ROUNDED_OPERATIONS(double, d)
__TERCET_ROUNDED(float, fmaf, float, float, float)
__TERCET_ROUNDED(float, int2float, int)
__TERCET_ROUNDED(float, uint2float, unsigned)
__TERCET_ROUNDED(float, double2float, double)
__device__ double __fma_rn(double, double, double) __TERCET_LINKED(fma);
__TERCET_FUNCTION double __int2double_rn(int x) { return x; }
__TERCET_FUNCTION double __uint2double_rn(unsigned x) { return x; }
