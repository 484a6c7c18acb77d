#include "bug.h"

__global__ void odd_even_sort(int* keys) {
  const int first = 2 * threadIdx.x, n = 2 * blockDim.x;
  const auto order = [&](int i) {
    if (i + 1 >= n || keys[i] <= keys[i + 1]) return false;
    const int larger = keys[i];
    keys[i] = keys[i + 1];
    keys[i + 1] = larger;
    return true;
  };
  for (bool swapped = true; swapped;) {
    swapped = order(first);
    __syncthreads();  // fault
    swapped |= order(first + 1);
    const bool any = __syncthreads_or(swapped);
    BUG(, swapped = any);
  }
  __syncthreads();  // other
}
