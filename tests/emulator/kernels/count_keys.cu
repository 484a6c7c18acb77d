#include "bug.h"

// Lanes with the same key make one atomic between them. Negative keys do not count.
__global__ void count_keys(const int* keys, int* counts) {
  const int key = keys[blockIdx.x * blockDim.x + threadIdx.x];
  const unsigned counted = __ballot_sync(~0U, key >= 0);
  if (key >= 0) {
    const unsigned same = __match_any_sync(BUG(~0U, counted), key % 8);  // fault
    if (threadIdx.x % 32 == __ffs(same) - 1) atomicAdd(&counts[key % 8], __popc(same));
  }
  __syncthreads();  // other
}
