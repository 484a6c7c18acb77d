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
#define WARP_SIZE 32
static inline uint shuffle_down_uint(uint value, int lanes) { return __nvvm_shfl_sync_down_i32(~0U, value, lanes, 31); }
static inline ulong shuffle_down_ulong(ulong value, int lanes) {
  return upsample(shuffle_down_uint(value >> 32, lanes), shuffle_down_uint(value, lanes));
}

#endif
