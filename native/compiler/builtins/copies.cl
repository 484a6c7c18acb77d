// libclc lacks the copies of 3-vectors, which OpenCL defines as those of 4-vectors.

#define COPIES_BETWEEN(T, to, from)                                                                                \
  BUILTIN event_t async_work_group_copy(to T##3 * target, const from T##3 * source, size_t count, event_t event) { \
    return async_work_group_copy((to T##4 *)target, (const from T##4 *)source, count, event);                      \
  }                                                                                                                \
  BUILTIN event_t async_work_group_strided_copy(to T##3 * target, const from T##3 * source, size_t count,          \
                                                size_t stride, event_t event) {                                    \
    return async_work_group_strided_copy((to T##4 *)target, (const from T##4 *)source, count, stride, event);      \
  }

#define COPIES(T)                  \
  COPIES_BETWEEN(T, local, global) \
  COPIES_BETWEEN(T, global, local) \
  BUILTIN void prefetch(const global T##3 * source, size_t count) {}

EACH_INTEGER(COPIES)
COPIES(float)
COPIES(double)
