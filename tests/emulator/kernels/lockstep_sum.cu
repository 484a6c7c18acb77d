#include "bug.h"

// The last steps rely on a warp's lockstep, as code from before __syncwarp does.
__global__ void lockstep_sum(const int* in, int* sums) {
  __shared__ int part[128];
  const unsigned t = threadIdx.x;
  part[t] = in[blockIdx.x * 128 + t];
  __syncthreads();
  if (t < 64) part[t] += part[t + 64];
  __syncthreads();
  if (t >= 32) return;
  BUG(, volatile) int* last = part;
  for (int step = 32; step > 0; step /= 2) last[t] += last[t + step];  // fault, other
  if (t == 0) sums[blockIdx.x] = last[0];
}
