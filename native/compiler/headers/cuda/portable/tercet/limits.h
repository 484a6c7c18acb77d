#pragma once

#include <tercet/c_library.h>

namespace std {

template <class _T>
struct numeric_limits {
  static constexpr bool is_specialized = false;
};
template <class _T>
struct numeric_limits<const _T> : numeric_limits<_T> {};

#define __TERCET_INTEGER_LIMITS(_T)                                                               \
  template <>                                                                                     \
  struct numeric_limits<_T> {                                                                     \
    static constexpr bool is_specialized = true, is_integer = true, is_signed = (_T)(-1) < (_T)0; \
    static constexpr bool has_infinity = false, has_quiet_NaN = false;                            \
    static constexpr int radix = 2, digits = 8 * sizeof(_T) - is_signed;                          \
    static constexpr _T max() { return (_T)(~0ULL >> (64 - digits)); }                            \
    static constexpr _T min() { return (_T)~max(); }                                              \
    static constexpr _T lowest() { return min(); }                                                \
    static constexpr _T epsilon() { return 0; }                                                   \
    static constexpr _T infinity() { return 0; }                                                  \
    static constexpr _T quiet_NaN() { return 0; }                                                 \
  };
__TERCET_EACH_INTEGER(__TERCET_INTEGER_LIMITS)

#define __TERCET_FLOATING_LIMITS(_T, prefix)                                               \
  template <>                                                                              \
  struct numeric_limits<_T> {                                                              \
    static constexpr bool is_specialized = true, is_integer = false, is_signed = true;     \
    static constexpr bool has_infinity = true, has_quiet_NaN = true;                       \
    static constexpr int radix = 2, digits = prefix##_MANT_DIG, digits10 = prefix##_DIG;   \
    static constexpr int min_exponent = prefix##_MIN_EXP, max_exponent = prefix##_MAX_EXP; \
    static constexpr _T max() { return prefix##_MAX; }                                     \
    static constexpr _T min() { return prefix##_MIN; }                                     \
    static constexpr _T lowest() { return -max(); }                                        \
    static constexpr _T epsilon() { return prefix##_EPSILON; }                             \
    static constexpr _T denorm_min() { return min() * epsilon(); }                         \
    static constexpr _T infinity() { return INFINITY; }                                    \
    static constexpr _T quiet_NaN() { return NAN; }                                        \
  };
__TERCET_FLOATING_LIMITS(float, FLT)
__TERCET_FLOATING_LIMITS(double, DBL)

}  // namespace std
