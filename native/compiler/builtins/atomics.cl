#define ATOMIC_UPDATE(name, operation, space, T) \
  BUILTIN T name(volatile space T* p, T value) { return operation(p, value, __ATOMIC_RELAXED); }

#define ATOMICS(prefix, space, T)                                                                    \
  ATOMIC_UPDATE(prefix##_add, __atomic_fetch_add, space, T)                                          \
  ATOMIC_UPDATE(prefix##_sub, __atomic_fetch_sub, space, T)                                          \
  ATOMIC_UPDATE(prefix##_min, __atomic_fetch_min, space, T)                                          \
  ATOMIC_UPDATE(prefix##_max, __atomic_fetch_max, space, T)                                          \
  ATOMIC_UPDATE(prefix##_and, __atomic_fetch_and, space, T)                                          \
  ATOMIC_UPDATE(prefix##_or, __atomic_fetch_or, space, T)                                            \
  ATOMIC_UPDATE(prefix##_xor, __atomic_fetch_xor, space, T)                                          \
  ATOMIC_UPDATE(prefix##_xchg, __atomic_exchange_n, space, T)                                        \
  BUILTIN T prefix##_inc(volatile space T* p) { return __atomic_fetch_add(p, 1, __ATOMIC_RELAXED); } \
  BUILTIN T prefix##_dec(volatile space T* p) { return __atomic_fetch_sub(p, 1, __ATOMIC_RELAXED); } \
  BUILTIN T prefix##_cmpxchg(volatile space T* p, T expected, T value) {                             \
    __atomic_compare_exchange_n(p, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);     \
    return expected;                                                                                 \
  }

#define ALL_ATOMICS(space)                                                 \
  ATOMICS(atomic, space, int)                                              \
  ATOMICS(atomic, space, uint)                                             \
  ATOMICS(atom, space, int)                                                \
  ATOMICS(atom, space, uint)                                               \
  ATOMICS(atom, space, long)                                               \
  ATOMICS(atom, space, ulong)                                              \
  BUILTIN float atomic_xchg(volatile space float* p, float value) {        \
    return as_float(atomic_xchg((volatile space uint*)p, as_uint(value))); \
  }

ALL_ATOMICS(global)
ALL_ATOMICS(local)
