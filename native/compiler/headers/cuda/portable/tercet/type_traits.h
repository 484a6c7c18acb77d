#pragma once

#include <tercet/c_library.h>

namespace std {

template <class T, T constant>
struct integral_constant {
  static constexpr T value = constant;
  using value_type = T;
  using type = integral_constant;
  constexpr operator T() const { return constant; }
  constexpr T operator()() const { return constant; }
};
template <bool constant>
using bool_constant = integral_constant<bool, constant>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class T>
struct __tercet_type {
  using type = T;
};
template <class...>
using void_t = void;
template <class T>
T&& declval() noexcept;

// One line a rule reads best here.
// clang-format off
template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> : __tercet_type<T> {};
template <bool condition, class T = void> using enable_if_t = typename enable_if<condition, T>::type;

template <bool, class A, class> struct conditional : __tercet_type<A> {};
template <class A, class B> struct conditional<false, A, B> : __tercet_type<B> {};
template <bool condition, class A, class B> using conditional_t = typename conditional<condition, A, B>::type;

#define __TERCET_TRANSFORM(name, ...) \
  template <class T> struct name : __tercet_type<__VA_ARGS__> {}; \
  template <class T> using name##_t = typename name<T>::type;
#define __TERCET_STRIP(name, pattern) template <class T> struct name<pattern> : __tercet_type<T> {};

__TERCET_TRANSFORM(remove_const, T) __TERCET_STRIP(remove_const, const T)
__TERCET_TRANSFORM(remove_volatile, T) __TERCET_STRIP(remove_volatile, volatile T)
__TERCET_TRANSFORM(remove_reference, T) __TERCET_STRIP(remove_reference, T&) __TERCET_STRIP(remove_reference, T&&)
__TERCET_TRANSFORM(remove_pointer, T) __TERCET_STRIP(remove_pointer, T*) __TERCET_STRIP(remove_pointer, T* const)
__TERCET_TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
__TERCET_TRANSFORM(add_const, const T)
__TERCET_TRANSFORM(add_pointer, remove_reference_t<T>*)
__TERCET_TRANSFORM(underlying_type, __underlying_type(T))
template <class T> __device__ T __tercet_decayed(T);
__TERCET_TRANSFORM(decay, decltype(__tercet_decayed(declval<T>())))

template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};
template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
template <class A, class B> struct is_base_of : bool_constant<__is_base_of(A, B)> {};
template <class A, class B> constexpr bool is_base_of_v = is_base_of<A, B>::value;
template <class A, class B> struct is_convertible : bool_constant<__is_convertible_to(A, B)> {};
template <class A, class B> constexpr bool is_convertible_v = is_convertible<A, B>::value;
template <class T, class... Set> constexpr bool __tercet_among = (is_same_v<remove_cv_t<T>, Set> || ...);

#define __TERCET_PREDICATE(name, ...) \
  template <class T> struct name : bool_constant<(__VA_ARGS__)> {}; \
  template <class T> constexpr bool name##_v = name<T>::value;

__TERCET_PREDICATE(is_void, __tercet_among<T, void>)
__TERCET_PREDICATE(is_floating_point, __tercet_among<T, float, double, long double>)
__TERCET_PREDICATE(is_signed, is_floating_point_v<T> || __tercet_among<T, char, signed char, short, int, long, long long>)
__TERCET_PREDICATE(is_unsigned, __tercet_among<T, bool, unsigned char, ushort, uint, ulong, unsigned long long>)
__TERCET_PREDICATE(is_arithmetic, is_signed_v<T> || is_unsigned_v<T>)
__TERCET_PREDICATE(is_integral, is_arithmetic_v<T> && !is_floating_point_v<T>)
__TERCET_PREDICATE(is_const, !is_same_v<T, remove_const_t<T>>)
__TERCET_PREDICATE(is_pointer, !is_same_v<T, remove_pointer_t<T>>)
__TERCET_PREDICATE(is_reference, !is_same_v<T, remove_reference_t<T>>)
__TERCET_PREDICATE(is_enum, __is_enum(T))
__TERCET_PREDICATE(is_class, __is_class(T))
__TERCET_PREDICATE(is_empty, __is_empty(T))
__TERCET_PREDICATE(is_standard_layout, __is_standard_layout(T))
__TERCET_PREDICATE(is_trivially_copyable, __is_trivially_copyable(T))

template <class T, class Char, class Short, class Int, class Long, class LongLong>
using __tercet_same_rank = conditional_t<sizeof(T) == 1, Char, conditional_t<sizeof(T) == 2, Short,
    conditional_t<sizeof(T) == 4, Int, conditional_t<__tercet_among<T, long, ulong>, Long, LongLong>>>>;
__TERCET_TRANSFORM(make_signed, __tercet_same_rank<T, signed char, short, int, long, long long>)
__TERCET_TRANSFORM(make_unsigned, __tercet_same_rank<T, unsigned char, ushort, uint, ulong, unsigned long long>)

template <class T, class... Rest> struct common_type : decay<T> {};
template <class A, class B, class... Rest>
struct common_type<A, B, Rest...> : common_type<decltype(true ? declval<A>() : declval<B>()), Rest...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;
// clang-format on

}  // namespace std
