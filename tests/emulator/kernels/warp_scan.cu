#include "bug.h"

__device__ int scan_warp(int value) {
  for (int step = 1; step < 32; step *= 2) {
    const int before = __shfl_up_sync(~0U, value, step);
    if (threadIdx.x % 32 >= step) value += before;
  }
  return value;
}

__global__ void warp_scan(int* x) {
  __shared__ int totals[32];
  const int i = blockIdx.x * blockDim.x + threadIdx.x, warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int own = scan_warp(x[i]);
  if (lane == 31) totals[warp] = own;
  __syncthreads();
  if (warp == 0) totals[lane] = scan_warp(BUG(true, lane < blockDim.x / 32) ? totals[lane] : 0);  // fault
  __syncthreads();
  x[i] = own + (warp > 0 ? totals[warp - 1] : 0);
}
