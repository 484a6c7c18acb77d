#include "bug.h"

__device__ unsigned arrived = 0;

// The block that finishes last adds up the others' sums.
__global__ void last_block(const int* in, int* sums, int* total) {
  __shared__ int sum;
  __shared__ bool is_last;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  atomicAdd(&sum, in[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) {
    sums[blockIdx.x] = sum;  // other
    BUG(, __threadfence());
    is_last = atomicInc(&arrived, gridDim.x - 1) == gridDim.x - 1;
    BUG(, __threadfence());
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x) atomicAdd(total, sums[threadIdx.x]);  // fault
}
