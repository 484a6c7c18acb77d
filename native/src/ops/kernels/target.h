// What the built-in kernels need beyond OpenCL C 1.2, where a target has it.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#ifdef __TERCET_CUDA__

// OpenCL's own fences order one block only.
#define HAS_DEVICE_FENCE
static inline void device_fence(void) { __asm__ volatile("fence.acq_rel.gpu;" ::: "memory"); }

#define HAS_SHUFFLES
static inline uint shuffle_word(uint value, int lane) { return __nvvm_shfl_sync_idx_i32(~0U, value, lane, 31); }
static inline uint ballot(bool vote) { return __nvvm_vote_ballot_sync(~0U, vote); }

#endif
