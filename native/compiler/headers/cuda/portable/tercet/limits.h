#pragma once

#include <tercet/c_library.h>

namespace std {

template <class T>
struct numeric_limits {
  static constexpr bool is_specialized = false;
};
template <class T>
struct numeric_limits<const T> : numeric_limits<T> {};

#define __TERCET_INTEGER_LIMITS(T)                                                                     \
  template <>                                                                                          \
  struct numeric_limits<T> {                                                                           \
    static constexpr bool is_specialized = true, is_integer = true, is_signed = (T)(-1) < (T)0;        \
    static constexpr bool has_infinity = false, has_quiet_NaN = false;                                 \
    static constexpr int radix = 2, digits = 8 * sizeof(T) - is_signed;                                \
    static constexpr T max() { return (T)(~0ULL >> (64 - digits)); }                                   \
    static constexpr T min() { return (T)~max(); }                                                     \
    static constexpr T lowest() { return min(); }                                                      \
    static constexpr T epsilon() { return 0; }                                                         \
    static constexpr T infinity() { return 0; }                                                        \
    static constexpr T quiet_NaN() { return 0; }                                                       \
  };
__TERCET_EACH_INTEGER(__TERCET_INTEGER_LIMITS)

#define __TERCET_FLOATING_LIMITS(T, prefix, f)                                            \
  template <>                                                                             \
  struct numeric_limits<T> {                                                              \
    static constexpr bool is_specialized = true, is_integer = false, is_signed = true;    \
    static constexpr bool has_infinity = true, has_quiet_NaN = true;                      \
    static constexpr int radix = 2, digits = prefix##_MANT_DIG, digits10 = prefix##_DIG;  \
    static constexpr int min_exponent = prefix##_MIN_EXP, max_exponent = prefix##_MAX_EXP; \
    static constexpr T max() { return prefix##_MAX; }                                     \
    static constexpr T min() { return prefix##_MIN; }                                     \
    static constexpr T lowest() { return -max(); }                                        \
    static constexpr T epsilon() { return prefix##_EPSILON; }                             \
    static constexpr T denorm_min() { return min() * epsilon(); }                         \
    static constexpr T infinity() { return __builtin_huge_val##f(); }                     \
    static constexpr T quiet_NaN() { return __builtin_nan##f(""); }                       \
  };
__TERCET_FLOATING_LIMITS(float, FLT, f)
__TERCET_FLOATING_LIMITS(double, DBL, )

}  // namespace std
