#pragma once

// What kernels use of <algorithm> and <utility>.

#include <tercet/integers.h>
#include <tercet/type_traits.h>

namespace std {

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
template <class T>
constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return std::min(std::max(value, low), high);
}

template <class A, class B>
struct pair {
  A first;
  B second;
  constexpr pair() : first(), second() {}
  constexpr pair(const A& first, const B& second) : first(first), second(second) {}
};
template <class A, class B>
constexpr pair<A, B> make_pair(A first, B second) {
  return {first, second};
}

template <class T, T... values>
struct integer_sequence {
  static constexpr size_t size() { return sizeof...(values); }
};
template <size_t... values>
using index_sequence = integer_sequence<size_t, values...>;

template <class T, size_t count, T... values>
struct __tercet_count_down : __tercet_count_down<T, count - 1, count - 1, values...> {};
template <class T, T... values>
struct __tercet_count_down<T, 0, values...> : __tercet_type<integer_sequence<T, values...>> {};

template <class T, T count>
using make_integer_sequence = typename __tercet_count_down<T, count>::type;
template <size_t count>
using make_index_sequence = make_integer_sequence<size_t, count>;

}  // namespace std
