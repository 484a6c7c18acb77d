#pragma once

// <cstdint>. The 64-bit types are `long long`, as in NVIDIA's headers for NVRTC.

#include <tercet/c_library.h>

#define __TERCET_INTEGER(name, T) \
  typedef T name;                 \
  namespace std {                 \
  using ::name;                   \
  }
#define __TERCET_INTEGERS(suffix, T)          \
  __TERCET_INTEGER(int##suffix##_t, signed T) \
  __TERCET_INTEGER(uint##suffix##_t, unsigned T)
#define __TERCET_WIDTH(bits, T)     \
  __TERCET_INTEGERS(bits, T)        \
  __TERCET_INTEGERS(_fast##bits, T) \
  __TERCET_INTEGERS(_least##bits, T)

__TERCET_WIDTH(8, char)
__TERCET_WIDTH(16, short)
__TERCET_WIDTH(32, int)
__TERCET_WIDTH(64, long long)
__TERCET_INTEGERS(ptr, long long)
__TERCET_INTEGERS(max, long long)
typedef long ssize_t;
typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject;  // From cuda.h.

#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LLONG_MIN
#define INT64_MAX LLONG_MAX
#define UINT64_MAX ULLONG_MAX
#define SIZE_MAX ULONG_MAX

#define INT32_C(value) value
#define UINT32_C(value) value##U
#define INT64_C(value) value##LL
#define UINT64_C(value) value##ULL

#define PRId32 "d"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRId64 "lld"
#define PRIu64 "llu"
#define PRIx64 "llx"
