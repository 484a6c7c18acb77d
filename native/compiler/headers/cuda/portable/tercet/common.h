#pragma once

// What nvcc gives every source, and NVRTC does not.

#include <tercet/math_names.h>

typedef unsigned short ushort;
typedef unsigned int uint;

#ifndef __linux__
#define __linux__ 1
#endif
#ifndef NULL
#define NULL 0
#endif
#ifndef CUDART_VERSION
#define CUDART_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)
#endif

#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define RAND_MAX INT_MAX

#ifdef __TERCET_FRONT_END__
#define INFINITY __builtin_huge_valf()
#define NAN __builtin_nanf("")
#else
#define INFINITY __INFINITY__
#define NAN __NAN__
#endif
#define HUGE_VALF INFINITY
#define HUGE_VAL ((double)INFINITY)

#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
#define M_PI 3.141592653589793
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476

// Math functions take integers, and mixed arguments, as doubles.

template <class T>
struct __tercet_number {};
#define __TERCET_NUMBER(T)    \
  template <>                 \
  struct __tercet_number<T> { \
    typedef double as_double; \
  };
#define __TERCET_EACH_INTEGER(X)                                                                                      \
  X(char)                                                                                                             \
  X(signed char) X(unsigned char) X(short) X(unsigned short) X(int) X(unsigned) X(long) X(unsigned long) X(long long) \
      X(unsigned long long)
__TERCET_EACH_INTEGER(__TERCET_NUMBER)
__TERCET_NUMBER(bool)
__TERCET_NUMBER(float)
__TERCET_NUMBER(double)

#define __TERCET_PROMOTE_ONE(name)                                     \
  template <class T, class D = typename __tercet_number<T>::as_double> \
  __device__ __forceinline__ D name(T x) {                             \
    return name(D(x));                                                 \
  }
#define __TERCET_PROMOTE_TWO(name)                                              \
  template <class A, class B, class D = typename __tercet_number<A>::as_double, \
            class = typename __tercet_number<B>::as_double>                     \
  __device__ __forceinline__ D name(A a, B b) {                                 \
    return name(D(a), D(b));                                                    \
  }
__TERCET_STANDARD_UNARY(__TERCET_PROMOTE_ONE)
__TERCET_STANDARD_BINARY(__TERCET_PROMOTE_TWO)

namespace std {}
