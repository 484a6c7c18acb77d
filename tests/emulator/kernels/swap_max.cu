#include "bug.h"

__device__ void atomic_max(double* place, double value) {
  auto* bits = reinterpret_cast<unsigned long long*>(place);
  unsigned long long seen = *bits, assumed;  // fault
  do {
    assumed = seen;
    seen = atomicCAS(bits, assumed, __double_as_longlong(fmax(value, __longlong_as_double(assumed))));
  } while (seen != assumed);
}

__global__ void swap_max(const double* in, double* largest) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  BUG(if (i == 0) *largest = 0, );  // other
  if (i > 0) atomic_max(largest, in[i]);
}
