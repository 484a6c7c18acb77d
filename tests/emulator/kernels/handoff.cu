#include "bug.h"

// The first warp waits for the second, which therefore must get its turn.
__global__ void handoff(const int* in, int* out) {
  __shared__ int squares[32];
  __shared__ volatile int ready[32];
  const int lane = threadIdx.x % 32;
  if (threadIdx.x < 32) ready[lane] = 0;
  __syncthreads();
  if (threadIdx.x < 32) {
    while (ready[lane] == 0) {}
    __threadfence_block();
    out[lane] = squares[lane];  // fault
  } else {
    squares[lane] = in[lane] * in[lane];  // other
    BUG(, __threadfence_block());
    ready[lane] = 1;
  }
}
