#pragma once

#define BUILTIN __attribute__((overloadable, always_inline))
#define HELPER static inline __attribute__((overloadable, always_inline))
/// Declares or defines a function that the CUDA prelude links to.
#define CUDA(name) __attribute__((always_inline)) __tercet_##name

/// For a rare path. On a GPU a call keeps it out of loops; on the host, calls would keep loops from being vectorised.
#ifdef __TERCET_CUDA__
#define COLD static __attribute__((overloadable, noinline, pure))
#else
#define COLD HELPER
#endif

#define RARELY(condition) __builtin_expect(condition, 0)

/// From the constant term up. The coefficients are minimax fits of the function's relative error.
#define POLYNOMIAL(x, ...)                                                             \
  ({                                                                                   \
    const __typeof__(x) terms[] = {__VA_ARGS__};                                       \
    int term = sizeof(terms) / sizeof(x) - 1;                                          \
    __auto_type polynomial = terms[term];                                              \
    _Pragma("unroll") while (term > 0) polynomial = fma(polynomial, x, terms[--term]); \
    polynomial;                                                                        \
  })

// Adding one of these rounds to an integer, and leaves that in the low bits.
#define ROUNDER_F 0x1.8p23F
#define ROUNDER 0x1.8p52

// What the nearest number leaves of each constant.
#define LOG2E_REST_F 1.925963e-8F
#define LOG2E_REST 2.0355273740931033e-17
#define LOG10E_REST_F -1.010305e-8F
#define LOG10E_REST 1.098319650216765e-17
#define LN2_REST 2.3190468138462996e-17
#define LN10_REST -2.1707562233822494e-16
#define PI_REST_F -8.742278e-8F
#define PI_REST 1.2246467991473532e-16

#define EACH_VECTOR(X, ...) X(2, __VA_ARGS__) X(3, __VA_ARGS__) X(4, __VA_ARGS__) X(8, __VA_ARGS__) X(16, __VA_ARGS__)
#define EACH_INTEGER(X) X(char) X(uchar) X(short) X(ushort) X(int) X(uint) X(long) X(ulong)

/// A number to about twice double's precision.
typedef struct {
  double high, low;
} Wide;

/// The forms of `T name(T, private Second*)` for vectors and for the other address spaces.
#define SECOND_RESULT(name, T, Second)        \
  SECOND_RESULT_IN(, name, T, Second, global) \
  SECOND_RESULT_IN(, name, T, Second, local)  \
  EACH_VECTOR(SECOND_RESULT_OF, name, T, Second)

#define SECOND_RESULT_IN(n, name, T, Second, space)    \
  BUILTIN T##n name(T##n x, space Second##n* second) { \
    Second##n held;                                    \
    const T##n first = name(x, &held);                 \
    *second = held;                                    \
    return first;                                      \
  }

// Not inlined, which keeps the library small.
#define SECOND_RESULT_OF(n, name, T, Second)                                                \
  __attribute__((overloadable, noinline)) T##n name(T##n x, Second##n* second) {            \
    _Pragma("nounroll") for (int i = 0; i < n; ++i) x[i] = name(x[i], (Second*)second + i); \
    return x;                                                                               \
  }                                                                                         \
  SECOND_RESULT_IN(n, name, T, Second, global)                                              \
  SECOND_RESULT_IN(n, name, T, Second, local)
