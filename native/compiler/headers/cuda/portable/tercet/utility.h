#pragma once

// What kernels use of <algorithm> and <utility>.

#include <tercet/integers.h>
#include <tercet/type_traits.h>

namespace std {

template <class _T>
constexpr const _T& min(const _T& a, const _T& b) {
  return b < a ? b : a;
}
template <class _T>
constexpr const _T& max(const _T& a, const _T& b) {
  return a < b ? b : a;
}
template <class _T>
constexpr const _T& clamp(const _T& value, const _T& low, const _T& high) {
  return std::min(std::max(value, low), high);
}

template <class _A, class _B>
struct pair {
  _A first;
  _B second;
  constexpr pair() : first(), second() {}
  constexpr pair(const _A& first, const _B& second) : first(first), second(second) {}
};
template <class _A, class _B>
constexpr pair<_A, _B> make_pair(_A first, _B second) {
  return {first, second};
}

template <class _T, _T... values>
struct integer_sequence {
  static constexpr size_t size() { return sizeof...(values); }
};
template <size_t... values>
using index_sequence = integer_sequence<size_t, values...>;

template <class _T, size_t count, _T... values>
struct __tercet_count_down : __tercet_count_down<_T, count - 1, count - 1, values...> {};
template <class _T, _T... values>
struct __tercet_count_down<_T, 0, values...> : __tercet_type<integer_sequence<_T, values...>> {};

template <class _T, _T count>
using make_integer_sequence = typename __tercet_count_down<_T, count>::type;
template <size_t count>
using make_index_sequence = make_integer_sequence<size_t, count>;

}  // namespace std
