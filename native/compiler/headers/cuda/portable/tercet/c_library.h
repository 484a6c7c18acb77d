#pragma once

// What kernels use of C's headers and of cuda_runtime.h.

typedef unsigned long ulong;

#define FLT_RADIX 2
#define FLT_MANT_DIG 24
#define FLT_DIG 6
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_EPSILON 0x1p-23F
#define FLT_MIN 0x1p-126F
#define FLT_MAX 0x1.fffffep127F
#define DBL_MANT_DIG 53
#define DBL_DIG 15
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_EPSILON 0x1p-52
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023

#ifdef __TERCET_FRONT_END__
#define offsetof(Type, member) __builtin_offsetof(Type, member)
#elif !defined(offsetof)
#define offsetof(Type, member) ((size_t)__INTADDR__(&((Type*)0)->member))
#endif

#define __TERCET_USING(name) \
  using ::name;              \
  using ::name##f;

namespace std {

using ::ptrdiff_t;
using ::size_t;
typedef decltype(nullptr) nullptr_t;

using ::abs, ::labs, ::llabs, ::isfinite, ::isinf, ::isnan, ::signbit, ::memcpy, ::memset, ::printf;
__TERCET_STANDARD_UNARY(__TERCET_USING)
__TERCET_STANDARD_BINARY(__TERCET_USING)
__TERCET_USING(fma)
__TERCET_USING(frexp)
__TERCET_USING(ilogb)
__TERCET_USING(ldexp)
__TERCET_USING(llrint)
__TERCET_USING(llround)
__TERCET_USING(lrint)
__TERCET_USING(lround)
__TERCET_USING(modf)
__TERCET_USING(remquo)
__TERCET_USING(scalbn)

}  // namespace std
