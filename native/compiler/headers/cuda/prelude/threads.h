#define __TERCET_AXIS(name, axis)                        \
  __declspec(property(get = read_##axis)) unsigned axis; \
  __TERCET_FUNCTION unsigned read_##axis() { return __nvvm_read_ptx_sreg_##name##_##axis(); }

#define __TERCET_REGISTER(variable, name)                        \
  struct __tercet_##name {                                       \
    __TERCET_AXIS(name, x)                                       \
    __TERCET_AXIS(name, y)                                       \
    __TERCET_AXIS(name, z)                                       \
    __TERCET_METHOD operator uint3() const { return {x, y, z}; } \
    __TERCET_METHOD operator dim3() const { return {x, y, z}; }  \
  };                                                             \
  static constexpr __device__ __tercet_##name variable{};

__TERCET_REGISTER(threadIdx, tid)
__TERCET_REGISTER(blockDim, ntid)
__TERCET_REGISTER(blockIdx, ctaid)
__TERCET_REGISTER(gridDim, nctaid)

static constexpr __device__ int warpSize = 32;

__TERCET_FUNCTION unsigned __tercet_thread_rank() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__TERCET_FUNCTION int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__TERCET_FUNCTION int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__TERCET_FUNCTION int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__TERCET_FUNCTION void __threadfence_block() { __nvvm_membar_cta(); }
__TERCET_FUNCTION void __threadfence() { __nvvm_membar_gl(); }
__TERCET_FUNCTION void __threadfence_system() { __nvvm_membar_sys(); }
__TERCET_FUNCTION void __nanosleep(unsigned) {}
__TERCET_FUNCTION long long clock64() { return __builtin_readcyclecounter(); }
__TERCET_FUNCTION clock_t clock() { return static_cast<unsigned>(clock64()); }

__device__ unsigned __activemask() __TERCET_LINKED(active_mask);
__TERCET_FUNCTION void __syncwarp(unsigned mask = ~0U) { __nvvm_bar_warp_sync(mask); }
__TERCET_FUNCTION int __all_sync(unsigned mask, int predicate) { return __nvvm_vote_all_sync(mask, predicate); }
__TERCET_FUNCTION int __any_sync(unsigned mask, int predicate) { return __nvvm_vote_any_sync(mask, predicate); }
__TERCET_FUNCTION int __uni_sync(unsigned mask, int predicate) { return __nvvm_vote_uni_sync(mask, predicate); }
__TERCET_FUNCTION unsigned __ballot_sync(unsigned mask, int predicate) {
  return __nvvm_vote_ballot_sync(mask, predicate);
}

// NVRTC still holds these names, so a source may not take them.
#define __TERCET_RETIRED(name) \
  __device__ bool name(bool) __attribute__((unavailable("use __" #name "_sync, as current GPUs need")));
__TERCET_RETIRED(all)
__TERCET_RETIRED(any)
__TERCET_RETIRED(ballot)

/// Moves a value of any type, 32 bits at a time.
template <class T, class Move>
__TERCET_FUNCTION T __tercet_by_words(T value, Move move) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, &value, sizeof(T));
#pragma unroll
  for (int& word : words) word = move(word);
  __builtin_memcpy(&value, words, sizeof(T));
  return value;
}

#define __TERCET_SHUFFLE(name, kind, last, T, Word)                                                                \
  __TERCET_FUNCTION T name(unsigned mask, T value, int lane, int width = 32) {                                     \
    const Word bits = __builtin_bit_cast(Word, value);                                                             \
    Word moved = static_cast<unsigned>(__nvvm_shfl_sync_##kind##_i32(mask, bits, lane, (32 - width) << 8 | last)); \
    if constexpr (sizeof(T) == 8) {                                                                                \
      moved |= Word(__nvvm_shfl_sync_##kind##_i32(mask, bits >> 32, lane, (32 - width) << 8 | last)) << 32;        \
    }                                                                                                              \
    return __builtin_bit_cast(T, moved);                                                                           \
  }

#define __TERCET_WARP_FUNCTIONS(T, Word, bits)                                     \
  __TERCET_SHUFFLE(__shfl_sync, idx, 31, T, Word)                                  \
  __TERCET_SHUFFLE(__shfl_up_sync, up, 0, T, Word)                                 \
  __TERCET_SHUFFLE(__shfl_down_sync, down, 31, T, Word)                            \
  __TERCET_SHUFFLE(__shfl_xor_sync, bfly, 31, T, Word)                             \
  __TERCET_FUNCTION unsigned __match_any_sync(unsigned mask, T value) {            \
    return __nvvm_match_any_sync_i##bits(mask, __builtin_bit_cast(Word, value));   \
  }                                                                                \
  __TERCET_FUNCTION unsigned __match_all_sync(unsigned mask, T value, int* same) { \
    *same = __match_any_sync(mask, value) == __ballot_sync(mask, 1);               \
    return *same ? mask : 0;                                                       \
  }

__TERCET_WARP_FUNCTIONS(int, unsigned, 32)
__TERCET_WARP_FUNCTIONS(unsigned, unsigned, 32)
__TERCET_WARP_FUNCTIONS(float, unsigned, 32)
__TERCET_WARP_FUNCTIONS(long, size_t, 64)
__TERCET_WARP_FUNCTIONS(unsigned long, size_t, 64)
__TERCET_WARP_FUNCTIONS(long long, size_t, 64)
__TERCET_WARP_FUNCTIONS(unsigned long long, size_t, 64)
__TERCET_WARP_FUNCTIONS(double, size_t, 64)

#define __TERCET_REDUCE(name, T, combined)                             \
  __TERCET_FUNCTION T __reduce_##name##_sync(unsigned mask, T value) { \
    unsigned left = __ballot_sync(mask, 1);                            \
    T a = __shfl_sync(mask, value, __builtin_ctz(left));               \
    while ((left &= left - 1) != 0) {                                  \
      const T b = __shfl_sync(mask, value, __builtin_ctz(left));       \
      a = combined;                                                    \
    }                                                                  \
    return a;                                                          \
  }

__TERCET_REDUCE(add, int, static_cast<unsigned>(a) + b)
__TERCET_REDUCE(add, unsigned, a + b)
__TERCET_REDUCE(min, int, min(a, b))
__TERCET_REDUCE(min, unsigned, min(a, b))
__TERCET_REDUCE(max, int, max(a, b))
__TERCET_REDUCE(max, unsigned, max(a, b))
__TERCET_REDUCE(and, unsigned, (a & b))
__TERCET_REDUCE(or, unsigned, a | b)
__TERCET_REDUCE(xor, unsigned, a ^ b)
