#pragma once

#include <tercet/c_library.h>

namespace std {

template <class _T, _T constant>
struct integral_constant {
  static constexpr _T value = constant;
  using value_type = _T;
  using type = integral_constant;
  constexpr operator _T() const { return constant; }
  constexpr _T operator()() const { return constant; }
};
template <bool constant>
using bool_constant = integral_constant<bool, constant>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class _T>
struct __tercet_type {
  using type = _T;
};
template <class...>
using void_t = void;
template <class _T>
_T&& declval() noexcept;

// One line a rule reads best here.
// clang-format off
template <bool, class _T = void> struct enable_if {};
template <class _T> struct enable_if<true, _T> : __tercet_type<_T> {};
template <bool condition, class _T = void> using enable_if_t = typename enable_if<condition, _T>::type;

template <bool, class _A, class> struct conditional : __tercet_type<_A> {};
template <class _A, class _B> struct conditional<false, _A, _B> : __tercet_type<_B> {};
template <bool condition, class _A, class _B> using conditional_t = typename conditional<condition, _A, _B>::type;

#define __TERCET_TRANSFORM(name, ...) \
  template <class _T> struct name : __tercet_type<__VA_ARGS__> {}; \
  template <class _T> using name##_t = typename name<_T>::type;
#define __TERCET_STRIP(name, pattern) template <class _T> struct name<pattern> : __tercet_type<_T> {};

__TERCET_TRANSFORM(remove_const, _T) __TERCET_STRIP(remove_const, const _T)
__TERCET_TRANSFORM(remove_volatile, _T) __TERCET_STRIP(remove_volatile, volatile _T)
__TERCET_TRANSFORM(remove_reference, _T) __TERCET_STRIP(remove_reference, _T&) __TERCET_STRIP(remove_reference, _T&&)
__TERCET_TRANSFORM(remove_pointer, _T) __TERCET_STRIP(remove_pointer, _T*) __TERCET_STRIP(remove_pointer, _T* const)
__TERCET_TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<_T>>)
__TERCET_TRANSFORM(add_const, const _T)
__TERCET_TRANSFORM(add_pointer, remove_reference_t<_T>*)
__TERCET_TRANSFORM(underlying_type, __underlying_type(_T))
template <class _T> __device__ _T __tercet_decayed(_T);
__TERCET_TRANSFORM(decay, decltype(__tercet_decayed(declval<_T>())))

template <class _A, class _B> struct is_same : false_type {};
template <class _T> struct is_same<_T, _T> : true_type {};
template <class _A, class _B> constexpr bool is_same_v = is_same<_A, _B>::value;
template <class _A, class _B> struct is_base_of : bool_constant<__is_base_of(_A, _B)> {};
template <class _A, class _B> constexpr bool is_base_of_v = is_base_of<_A, _B>::value;
template <class _A, class _B> struct is_convertible : bool_constant<__is_convertible_to(_A, _B)> {};
template <class _A, class _B> constexpr bool is_convertible_v = is_convertible<_A, _B>::value;
template <class _T, class... Set> constexpr bool __tercet_among = (is_same_v<remove_cv_t<_T>, Set> || ...);

#define __TERCET_PREDICATE(name, ...) \
  template <class _T> struct name : bool_constant<(__VA_ARGS__)> {}; \
  template <class _T> constexpr bool name##_v = name<_T>::value;

__TERCET_PREDICATE(is_void, __tercet_among<_T, void>)
__TERCET_PREDICATE(is_floating_point, __tercet_among<_T, float, double, long double>)
__TERCET_PREDICATE(is_signed, is_floating_point_v<_T> || __tercet_among<_T, char, signed char, short, int, long, long long>)
__TERCET_PREDICATE(is_unsigned, __tercet_among<_T, bool, unsigned char, ushort, uint, ulong, unsigned long long>)
__TERCET_PREDICATE(is_arithmetic, is_signed_v<_T> || is_unsigned_v<_T>)
__TERCET_PREDICATE(is_integral, is_arithmetic_v<_T> && !is_floating_point_v<_T>)
__TERCET_PREDICATE(is_const, !is_same_v<_T, remove_const_t<_T>>)
__TERCET_PREDICATE(is_pointer, !is_same_v<_T, remove_pointer_t<_T>>)
__TERCET_PREDICATE(is_reference, !is_same_v<_T, remove_reference_t<_T>>)
__TERCET_PREDICATE(is_enum, __is_enum(_T))
__TERCET_PREDICATE(is_class, __is_class(_T))
__TERCET_PREDICATE(is_empty, __is_empty(_T))
__TERCET_PREDICATE(is_standard_layout, __is_standard_layout(_T))
__TERCET_PREDICATE(is_trivially_copyable, __is_trivially_copyable(_T))

template <class _T, class Char, class Short, class Int, class Long, class LongLong>
using __tercet_same_rank = conditional_t<sizeof(_T) == 1, Char, conditional_t<sizeof(_T) == 2, Short,
    conditional_t<sizeof(_T) == 4, Int, conditional_t<__tercet_among<_T, long, ulong>, Long, LongLong>>>>;
__TERCET_TRANSFORM(make_signed, __tercet_same_rank<_T, signed char, short, int, long, long long>)
__TERCET_TRANSFORM(make_unsigned, __tercet_same_rank<_T, unsigned char, ushort, uint, ulong, unsigned long long>)

template <class _T, class... Rest> struct common_type : decay<_T> {};
template <class _A, class _B, class... Rest>
struct common_type<_A, _B, Rest...> : common_type<decltype(true ? declval<_A>() : declval<_B>()), Rest...> {};
template <class... _T> using common_type_t = typename common_type<_T...>::type;
// clang-format on

}  // namespace std
