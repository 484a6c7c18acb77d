#define __TERCET_UPDATE(name, T, operation) \
  __TERCET_FUNCTION T name(T* address, T value) { return operation(address, value, __ATOMIC_RELAXED); }

#define __TERCET_COMPARE_AND_SWAP(name, T)                                                             \
  __TERCET_FUNCTION T name(T* address, T expected, T value) {                                          \
    __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                                   \
  }

/// Replaces the value at `address` by `next` of it, and returns the old one.
template <class T, class Next>
__TERCET_FUNCTION T __tercet_update(T* address, Next next) {
  T old = __atomic_load_n(address, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(address, &old, next(old), false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return old;
}

#define __TERCET_INTEGER_ATOMICS(scope, T)                   \
  __TERCET_UPDATE(atomicAdd##scope, T, __atomic_fetch_add)   \
  __TERCET_UPDATE(atomicExch##scope, T, __atomic_exchange_n) \
  __TERCET_COMPARE_AND_SWAP(atomicCAS##scope, T)

#define __TERCET_BIT_ATOMICS(scope, T)                     \
  __TERCET_UPDATE(atomicMin##scope, T, __atomic_fetch_min) \
  __TERCET_UPDATE(atomicMax##scope, T, __atomic_fetch_max) \
  __TERCET_UPDATE(atomicAnd##scope, T, __atomic_fetch_and) \
  __TERCET_UPDATE(atomicOr##scope, T, __atomic_fetch_or)   \
  __TERCET_UPDATE(atomicXor##scope, T, __atomic_fetch_xor)

#define __TERCET_ATOMICS(scope)                                                                                    \
  __TERCET_INTEGER_ATOMICS(scope, int)                                                                             \
  __TERCET_INTEGER_ATOMICS(scope, unsigned)                                                                        \
  __TERCET_INTEGER_ATOMICS(scope, unsigned long long)                                                              \
  __TERCET_BIT_ATOMICS(scope, int)                                                                                 \
  __TERCET_BIT_ATOMICS(scope, unsigned)                                                                            \
  __TERCET_BIT_ATOMICS(scope, long long)                                                                           \
  __TERCET_BIT_ATOMICS(scope, unsigned long long)                                                                  \
  __TERCET_UPDATE(atomicSub##scope, int, __atomic_fetch_sub)                                                       \
  __TERCET_UPDATE(atomicSub##scope, unsigned, __atomic_fetch_sub)                                                  \
  __TERCET_UPDATE(atomicAdd##scope, float, __atomic_fetch_add)                                                     \
  __TERCET_UPDATE(atomicAdd##scope, double, __atomic_fetch_add)                                                    \
  __TERCET_FUNCTION float atomicExch##scope(float* address, float value) {                                         \
    return __builtin_bit_cast(float, atomicExch(reinterpret_cast<int*>(address), __builtin_bit_cast(int, value))); \
  }                                                                                                                \
  __TERCET_FUNCTION unsigned atomicInc##scope(unsigned* address, unsigned last) {                                  \
    return __tercet_update(address, [=](unsigned old) { return old >= last ? 0 : old + 1; });                      \
  }                                                                                                                \
  __TERCET_FUNCTION unsigned atomicDec##scope(unsigned* address, unsigned last) {                                  \
    return __tercet_update(address, [=](unsigned old) { return old == 0 || old > last ? last : old - 1; });        \
  }

__TERCET_ATOMICS()
__TERCET_ATOMICS(_block)
__TERCET_ATOMICS(_system)
__TERCET_COMPARE_AND_SWAP(atomicCAS, unsigned short)
