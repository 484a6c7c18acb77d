#include "bug.h"

// Each block waits for the running total of the one before, which has surely started since it drew a lower ticket.
__global__ void chained_scan(const int* in, int* totals, int* ready, int* tickets) {
  __shared__ int block, sum;
  if (threadIdx.x == 0) block = atomicAdd(tickets, 1), sum = 0;
  __syncthreads();
  atomicAdd(&sum, in[block * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x != 0) return;
  while (block > 0 && atomicAdd(&ready[BUG(block, block - 1)], 0) == 0) {}  // fault
  __threadfence();
  totals[block] = sum + (block > 0 ? totals[block - 1] : 0);
  __threadfence();
  atomicExch(&ready[block], 1);
}
