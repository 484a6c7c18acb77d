#include "bug.h"

__global__ void warp_reverse(int* x) {
  __shared__ int staged[128];
  const int t = threadIdx.x;
  for (int round = 0; round < 3; ++round) {
    staged[t] = x[t];  // fault
    __syncwarp();
    x[t] = staged[t ^ 31] + 1;  // other
    BUG(, __syncwarp());
  }
}
