#include "bug.h"

#include <cuda_fp16.h>

__global__ void half_axpy(const float* in, float* out) {
  __shared__ __half2 pairs[33];
  __half* halves = reinterpret_cast<__half*>(pairs);
  const int t = threadIdx.x;
  halves[t] = __float2half(in[t]);
  __syncthreads();
  if (t >= 32) return;
  const __half2 pair = *reinterpret_cast<const __half2*>(halves + BUG(t, 2 * t));  // fault
  const float2 result = __half22float2(__hfma2(pair, __float2half2_rn(2), __float2half2_rn(1)));
  out[2 * t] = result.x;
  out[2 * t + 1] = result.y;
}
