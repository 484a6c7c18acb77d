#include "bug.h"

__global__ void compact(const int* in, int* out, int* count) {
  const int value = in[blockIdx.x * blockDim.x + threadIdx.x], lane = threadIdx.x % 32;
  const unsigned kept = __ballot_sync(~0U, value > 0);
  int start = 0;
  if (lane == 0) start = atomicAdd(count, BUG(32, __popc(kept)));
  start = __shfl_sync(~0U, start, 0);
  if (value > 0) out[start + __popc(kept & ((1U << lane) - 1))] = value;  // fault
}
