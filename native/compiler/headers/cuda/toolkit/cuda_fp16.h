#pragma once

// Arithmetic goes through float, whose result rounds to the same half as the exact one.

struct __align__(2) __half_raw {
  unsigned short x;
};
struct __align__(4) __half2_raw {
  unsigned short x, y;
};

struct __align__(2) __half {
  _Float16 __value;

  __half() = default;
  constexpr __half(__half_raw raw) : __value(__builtin_bit_cast(_Float16, raw.x)) {}
  __TERCET_METHOD operator __half_raw() const { return {__builtin_bit_cast(unsigned short, __value)}; }

  // With all these conversions, mixing __half and float in one operation is ambiguous, as it is for NVRTC.
#define __TERCET_CONVERT(T)                            \
  __host__ __TERCET_METHOD __half(T x) : __value(x) {} \
  __TERCET_METHOD operator T() const { return static_cast<T>(static_cast<float>(__value)); }
  __TERCET_CONVERT(float)
  __TERCET_CONVERT(short)
  __TERCET_CONVERT(unsigned short)
  __TERCET_CONVERT(int)
  __TERCET_CONVERT(unsigned)
  __TERCET_CONVERT(long)
  __TERCET_CONVERT(unsigned long)
  __TERCET_CONVERT(long long)
  __TERCET_CONVERT(unsigned long long)
  __host__ __TERCET_METHOD __half(double x) : __value(x) {}
  __TERCET_METHOD operator bool() const { return __value != 0; }
};

struct __align__(4) __half2 {
  __half x, y;

  __half2() = default;
  constexpr __half2(__half x, __half y) : x(x), y(y) {}
  constexpr __half2(__half2_raw raw) : x(__half_raw{raw.x}), y(__half_raw{raw.y}) {}
  __TERCET_METHOD operator __half2_raw() const { return __builtin_bit_cast(__half2_raw, *this); }
};

typedef __half half, __nv_half;
typedef __half2 half2, __nv_half2;

// Conversions.

__TERCET_BITS(__half_as_short, short, __half)
__TERCET_BITS(__half_as_ushort, unsigned short, __half)
__TERCET_BITS(__short_as_half, __half, short)
__TERCET_BITS(__ushort_as_half, __half, unsigned short)

__TERCET_FUNCTION float __half2float(__half x) { return x.__value; }
__TERCET_FUNCTION __half __float2half(float x) { return x; }
__TERCET_FUNCTION __half __double2half(double x) { return x; }
__TERCET_FUNCTION __half __float2half_rn(float x) { return x; }
__TERCET_FUNCTION __half __float2half_rz(float x) {
  const __half nearest = x;
  return __short_as_half(__half_as_short(nearest) - (fabsf(nearest.__value) > fabsf(x)));
}
__TERCET_FUNCTION __half __tercet_half_away(float x) {
  const __half nearest = x;
  return __short_as_half(__half_as_short(nearest) + (fabsf(nearest.__value) < fabsf(x)));
}
__TERCET_FUNCTION __half __float2half_ru(float x) { return x > 0 ? __tercet_half_away(x) : __float2half_rz(x); }
__TERCET_FUNCTION __half __float2half_rd(float x) { return x < 0 ? __tercet_half_away(x) : __float2half_rz(x); }

#define __TERCET_HALF_INTEGER(name, T, mode)                                                          \
  __TERCET_FUNCTION T __half2##name##_##mode(__half x) { return __float2##name##_##mode(x.__value); } \
  __TERCET_FUNCTION __half __##name##2half_##mode(T x) { return __float2half_##mode(x); }
#define __TERCET_HALF_INTEGERS(mode)          \
  __TERCET_HALF_INTEGER(int, int, mode)       \
  __TERCET_HALF_INTEGER(uint, unsigned, mode) \
  __TERCET_HALF_INTEGER(ll, long long, mode)  \
  __TERCET_HALF_INTEGER(ull, unsigned long long, mode)
__TERCET_HALF_INTEGERS(rn)
__TERCET_HALF_INTEGERS(rz)
__TERCET_HALF_INTEGERS(ru)
__TERCET_HALF_INTEGERS(rd)

__TERCET_FUNCTION __half2 make_half2(__half x, __half y) { return {x, y}; }
__TERCET_FUNCTION __half2 __halves2half2(__half x, __half y) { return {x, y}; }
__TERCET_FUNCTION __half2 __half2half2(__half x) { return {x, x}; }
__TERCET_FUNCTION __half2 __float2half2_rn(float x) { return {x, x}; }
__TERCET_FUNCTION __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
__TERCET_FUNCTION __half2 __float22half2_rn(float2 v) { return {v.x, v.y}; }
__TERCET_FUNCTION float2 __half22float2(__half2 v) { return {v.x, v.y}; }
__TERCET_FUNCTION __half __low2half(__half2 v) { return v.x; }
__TERCET_FUNCTION __half __high2half(__half2 v) { return v.y; }
__TERCET_FUNCTION float __low2float(__half2 v) { return v.x; }
__TERCET_FUNCTION float __high2float(__half2 v) { return v.y; }
__TERCET_FUNCTION __half2 __low2half2(__half2 v) { return {v.x, v.x}; }
__TERCET_FUNCTION __half2 __high2half2(__half2 v) { return {v.y, v.y}; }
__TERCET_FUNCTION __half2 __lowhigh2highlow(__half2 v) { return {v.y, v.x}; }
__TERCET_FUNCTION __half2 __lows2half2(__half2 a, __half2 b) { return {a.x, b.x}; }
__TERCET_FUNCTION __half2 __highs2half2(__half2 a, __half2 b) { return {a.y, b.y}; }

// Arithmetic, in which `a`, `b` and `c` are floats.

#define __TERCET_HALF_ONE(name, pair, result) \
  __TERCET_FUNCTION __half name(__half x) {   \
    const float a = x;                        \
    return result;                            \
  }                                           \
  __TERCET_FUNCTION __half2 pair(__half2 v) { return {name(v.x), name(v.y)}; }
#define __TERCET_HALF_TWO(name, pair, result)         \
  __TERCET_FUNCTION __half name(__half x, __half y) { \
    const float a = x, b = y;                         \
    return result;                                    \
  }                                                   \
  __TERCET_FUNCTION __half2 pair(__half2 u, __half2 v) { return {name(u.x, v.x), name(u.y, v.y)}; }
#define __TERCET_HALF_FMA(name, pair, result)                                        \
  __TERCET_FUNCTION __half name(__half x, __half y, __half z) {                      \
    const __half sum = fma(double(x.__value), double(y.__value), double(z.__value)); \
    return result;                                                                   \
  }                                                                                  \
  __TERCET_FUNCTION __half2 pair(__half2 u, __half2 v, __half2 w) { return {name(u.x, v.x, w.x), name(u.y, v.y, w.y)}; }

#define __TERCET_HALF_OPERATOR(T, symbol) \
  __TERCET_FUNCTION T& operator symbol##=(T & a, const T & b) { return a = a symbol b; }
#define __TERCET_HALF_ARITHMETIC(name, symbol)                    \
  __TERCET_HALF_TWO(operator symbol, operator symbol, a symbol b) \
  __TERCET_HALF_OPERATOR(__half, symbol)                          \
  __TERCET_HALF_OPERATOR(__half2, symbol)                         \
  __TERCET_HALF_TWO(__h##name, __h##name##2, a symbol b)          \
  __TERCET_HALF_TWO(__h##name##_rn, __h##name##2_rn, a symbol b)  \
  __TERCET_HALF_TWO(__h##name##_sat, __h##name##2_sat, __saturatef(a symbol b))
__TERCET_HALF_ARITHMETIC(add, +)
__TERCET_HALF_ARITHMETIC(sub, -)
__TERCET_HALF_ARITHMETIC(mul, *)
__TERCET_HALF_TWO(operator/, operator/, a / b)
__TERCET_HALF_TWO(__hdiv, __h2div, a / b)
__TERCET_HALF_OPERATOR(__half, /)
__TERCET_HALF_OPERATOR(__half2, /)
__TERCET_HALF_TWO(__hmax, __hmax2, fmaxf(a, b))
__TERCET_HALF_TWO(__hmin, __hmin2, fminf(a, b))
__TERCET_HALF_FMA(__hfma, __hfma2, sum)
__TERCET_HALF_FMA(__hfma_sat, __hfma2_sat, __saturatef(sum))
__TERCET_HALF_ONE(operator+, operator+, a)
__TERCET_HALF_ONE(operator-, operator-, -a)
__TERCET_HALF_ONE(__hneg, __hneg2, -a)
__TERCET_HALF_ONE(__habs, __habs2, fabsf(a))
__TERCET_HALF_ONE(hrcp, h2rcp, 1 / a)
__TERCET_FUNCTION __half& operator++(__half& x) { return x += __half(1); }
__TERCET_FUNCTION __half& operator--(__half& x) { return x -= __half(1); }

#define __TERCET_HALF_MATH(name) __TERCET_HALF_ONE(h##name, h2##name, name##f(a))
__TERCET_HALF_MATH(ceil)
__TERCET_HALF_MATH(cos)
__TERCET_HALF_MATH(exp)
__TERCET_HALF_MATH(exp10)
__TERCET_HALF_MATH(exp2)
__TERCET_HALF_MATH(floor)
__TERCET_HALF_MATH(log)
__TERCET_HALF_MATH(log10)
__TERCET_HALF_MATH(log2)
__TERCET_HALF_MATH(rint)
__TERCET_HALF_MATH(rsqrt)
__TERCET_HALF_MATH(sin)
__TERCET_HALF_MATH(sqrt)
__TERCET_HALF_MATH(trunc)

// Comparisons. Those that end in "u" hold for NaN too.

#define __TERCET_HALF_TEST(name, result)                                                                              \
  __TERCET_FUNCTION bool __h##name(__half x, __half y) {                                                              \
    const float a = x, b = y;                                                                                         \
    return result;                                                                                                    \
  }                                                                                                                   \
  __TERCET_FUNCTION __half2 __h##name##2(__half2 u, __half2 v) { return {__h##name(u.x, v.x), __h##name(u.y, v.y)}; } \
  __TERCET_FUNCTION bool __hb##name##2(__half2 u, __half2 v) { return __h##name(u.x, v.x) && __h##name(u.y, v.y); }
#define __TERCET_HALF_COMPARISON(name, symbol, test)                                     \
  __TERCET_HALF_TEST(name, a symbol b&& a == a && b == b)                                \
  __TERCET_HALF_TEST(name##u, a symbol b || a != a || b != b)                            \
  __TERCET_FUNCTION bool operator symbol(__half x, __half y) { return __h##test(x, y); } \
  __TERCET_FUNCTION bool operator symbol(__half2 u, __half2 v) { return __hb##test##2(u, v); }
__TERCET_HALF_COMPARISON(eq, ==, eq)
__TERCET_HALF_COMPARISON(ne, !=, neu)
__TERCET_HALF_COMPARISON(lt, <, lt)
__TERCET_HALF_COMPARISON(le, <=, le)
__TERCET_HALF_COMPARISON(gt, >, gt)
__TERCET_HALF_COMPARISON(ge, >=, ge)
__TERCET_FUNCTION bool __hisnan(__half x) { return x != x; }
__TERCET_FUNCTION int __hisinf(__half x) { return __builtin_isinf_sign(__half2float(x)); }

// Between threads.

#define __TERCET_HALF_SHUFFLE(name, T)                                                        \
  __TERCET_FUNCTION T name(unsigned mask, T value, int lane, int width = 32) {                \
    return __tercet_by_words(value, [=](int word) { return name(mask, word, lane, width); }); \
  }
#define __TERCET_HALF_SHARING(T, Bits)                                                                       \
  __TERCET_HALF_SHUFFLE(__shfl_sync, T)                                                                      \
  __TERCET_HALF_SHUFFLE(__shfl_up_sync, T)                                                                   \
  __TERCET_HALF_SHUFFLE(__shfl_down_sync, T)                                                                 \
  __TERCET_HALF_SHUFFLE(__shfl_xor_sync, T)                                                                  \
  __TERCET_FUNCTION T atomicAdd(T* address, T value) {                                                       \
    const auto add = [=](Bits old) { return __builtin_bit_cast(Bits, __builtin_bit_cast(T, old) + value); }; \
    return __builtin_bit_cast(T, __tercet_update(reinterpret_cast<Bits*>(address), add));                    \
  }
__TERCET_HALF_SHARING(__half, unsigned short)
__TERCET_HALF_SHARING(__half2, unsigned)
