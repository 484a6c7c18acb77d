// A work-item makes one 16-byte block of Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), and from it LANES values
// of the type VALUE.
//
// Devices differ in log, sqrt, sin and division, so those are built here from sums, products and fma, which all round
// alike. No product feeds a sum but through fma, which leaves a compiler nothing to contract.

#include "target.h"

#define BITS 0
#define UNIFORM 1
#define NORMAL 2

typedef JOIN(VALUE, LANES) Values;

static inline uint4 philox(uint4 x, uint2 key) {
#pragma unroll
  for (int i = 0; i < 10; ++i) {
    const ulong a = (ulong)0xD2511F53U * x.s0;
    const ulong b = (ulong)0xCD9E8D57U * x.s2;
    x = (uint4)((uint)(b >> 32) ^ x.s1 ^ key.s0, (uint)b, (uint)(a >> 32) ^ x.s3 ^ key.s1, (uint)a);
    key += (uint2)(0x9E3779B9U, 0xBB67AE85U);
  }
  return x;
}

#if DISTRIBUTION == BITS

typedef VALUE Word;
#define as_words JOIN(as_, JOIN(VALUE, LANES))

#else

#if LANES == 4
typedef uint Word;
#define as_words as_uint4
#define as_word as_uint
#define REAL(x) x##f
#define DIGITS 24
#define NEWTON_STEPS 3
#define TERMS 5
#define ROOT_GUESS 0x5f375a86U
#else
typedef ulong Word;
#define as_words as_ulong2
#define as_word as_ulong
#define REAL(x) x
#define DIGITS 53
#define NEWTON_STEPS 4
#define TERMS 10
#define ROOT_GUESS 0x5fe6eb50c7b537a9UL
#endif

#define WORD_BITS (128 / LANES)
#define as_value JOIN(as_, VALUE)
#define ONE REAL(1.0)

// In [0, 1), from the leading bits.
static inline VALUE fraction(Word word) { return (VALUE)(word >> (WORD_BITS - DIGITS)) * (ONE / ((Word)1 << DIGITS)); }

#endif

#if DISTRIBUTION == NORMAL

constant VALUE atanh_series[] = {ONE,      ONE / 3,  ONE / 5,  ONE / 7,  ONE / 9,
                                 ONE / 11, ONE / 13, ONE / 15, ONE / 17, ONE / 19};
constant VALUE sine_series[] = {ONE,
                                -ONE / 6,
                                ONE / 120,
                                -ONE / 5040,
                                ONE / 362880,
                                -ONE / 39916800,
                                ONE / 6227020800,
                                -ONE / 1307674368000,
                                ONE / 355687428096000,
                                -ONE / 121645100408832000};
constant VALUE cosine_series[] = {ONE,
                                  -ONE / 2,
                                  ONE / 24,
                                  -ONE / 720,
                                  ONE / 40320,
                                  -ONE / 3628800,
                                  ONE / 479001600,
                                  -ONE / 87178291200,
                                  ONE / 20922789888000,
                                  -ONE / 6402373705728000};

static inline VALUE polynomial(constant VALUE* series, VALUE x) {
  VALUE sum = series[TERMS - 1];
#pragma unroll
  for (int i = TERMS - 2; i >= 0; --i) sum = fma(sum, x, series[i]);
  return sum;
}

// -2 log(u) for u in (0, 1]. With u = m / 2^e and m near 1, log(m) is 2 atanh((m - 1) / (m + 1)).
static inline VALUE squared_radius(VALUE u) {
  const Word e = (as_word(REAL(1.4142135623730951)) - as_word(u)) >> (DIGITS - 1);
  const VALUE m = as_value(as_word(u) + (e << (DIGITS - 1)));
  VALUE inverse = fma(m, REAL(-0.24), REAL(0.75));
#pragma unroll
  for (int i = 0; i < NEWTON_STEPS; ++i) inverse = fma(fma(-(m + 1), inverse, ONE), inverse, inverse);
  const VALUE s = (m - 1) * inverse;
  return fma((VALUE)(int)e, REAL(1.3862943611198906), -4 * s * polynomial(atanh_series, s * s));
}

static inline VALUE root(VALUE x) {
  VALUE inverse = as_value(ROOT_GUESS - (as_word(x) >> 1));
#pragma unroll
  for (int i = 0; i < NEWTON_STEPS; ++i) inverse = fma(fma(-(x * inverse), inverse, ONE), inverse * REAL(0.5), inverse);
  return x * inverse;
}

// Box and Muller's transform. The angle is taken as a number of quarter turns, and a rest of at most an eighth.
static inline JOIN(VALUE, 2) normal_pair(Word for_radius, Word for_angle) {
#if LANES == 4
  const VALUE u = fma((float)for_radius, 0x1p-32f, 0x1p-33f);
#else
  const VALUE u = fma((double)(for_radius >> 11), 0x1p-53, 0x1p-54);
#endif
  const VALUE radius = root(fabs(squared_radius(u)));
  const Word turned = for_angle + ((Word)1 << (WORD_BITS - 3));
  const VALUE rest = fma(fraction(turned << 2), REAL(1.5707963267948966), REAL(-0.7853981633974483));
  const VALUE sine = rest * polynomial(sine_series, rest * rest);
  const VALUE cosine = polynomial(cosine_series, rest * rest);
  const int quarters = turned >> (WORD_BITS - 2);
  const JOIN(VALUE, 2) pair = {quarters & 1 ? -sine : cosine, quarters & 1 ? cosine : sine};
  return pair * (quarters & 2 ? -radius : radius);
}

#endif

// The output takes `count` values, from number `skip` of `first_block` on. A value is `origin + scale * x`, and a
// uniform one is at most `most`.
kernel void random(global VALUE* out, long count, long skip, int is_aligned, ulong seed, ulong counter,
                   ulong first_block, VALUE origin, VALUE scale, VALUE most) {
  const ulong block = first_block + get_global_id(0);
  const uint4 bits = philox((uint4)(as_uint2(block), as_uint2(counter)), as_uint2(seed));
  Word words[LANES];
  JOIN(vstore, LANES)(as_words(bits), 0, words);
  VALUE values[LANES];
#pragma unroll
  for (int k = 0; k < LANES; ++k) {
#if DISTRIBUTION == BITS
    values[k] = words[k];
#elif DISTRIBUTION == UNIFORM
    values[k] = min(fma(fraction(words[k]), scale, origin), most);
#else
    if (k % 2 == 1) continue;
    const JOIN(VALUE, 2) pair = normal_pair(words[k], words[k + 1]);
    values[k] = fma(pair.x, scale, origin);
    values[k + 1] = fma(pair.y, scale, origin);
#endif
  }

  const long start = (long)get_global_id(0) * LANES - skip;
  if (is_aligned && start >= 0 && start + LANES <= count) {
    *(global Values*)(out + start) = JOIN(vload, LANES)(0, values);
    return;
  }
#pragma unroll
  for (int k = 0; k < LANES; ++k) {
    if (start + k >= 0 && start + k < count) out[start + k] = values[k];
  }
}
