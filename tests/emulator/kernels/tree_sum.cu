#include "bug.h"

__device__ int sum_range(const int* in, int first, int end) {  // fault
  if (end - first == BUG(0, 1)) return in[first];
  const int middle = (first + end) / 2;
  int halves[2];
  for (int side = 0; side < 2; ++side) halves[side] = side ? sum_range(in, middle, end) : sum_range(in, first, middle);
  return halves[first & 1] + halves[~first & 1];
}

__global__ void tree_sum(const int* in, int* out) { out[threadIdx.x] = sum_range(in, 0, threadIdx.x + 1); }
