#pragma once

// cooperative_groups/reduce.h and scan.h.

#include <cooperative_groups.h>

namespace cooperative_groups {

#define __TERCET_COMBINER(name, result)                             \
  template <class T>                                                \
  struct name {                                                     \
    __TERCET_METHOD T operator()(T a, T b) const { return result; } \
  };
__TERCET_COMBINER(plus, a + b)
__TERCET_COMBINER(less, b < a ? b : a)
__TERCET_COMBINER(greater, a < b ? b : a)
__TERCET_COMBINER(bit_and, (a & b))
__TERCET_COMBINER(bit_or, a | b)
__TERCET_COMBINER(bit_xor, a ^ b)

template <class Group, class T, class Combine = plus<T>>
__TERCET_FUNCTION T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T before = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = combine(value, before);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
__TERCET_FUNCTION T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T{} : before;
}

template <class Group, class T, class Combine>
__TERCET_FUNCTION T reduce(const Group& group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
