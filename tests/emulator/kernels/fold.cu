#include "bug.h"

namespace folds {

template <class T, class Combine>
__device__ T fold_block(T value, T* scratch, Combine combine) {
  scratch[threadIdx.x] = value;  // fault
  for (unsigned width = blockDim.x / 2; width > 0; width /= 2) {
    __syncthreads();
    if (threadIdx.x < width) scratch[threadIdx.x] = combine(scratch[threadIdx.x], scratch[threadIdx.x + width]);
  }
  __syncthreads();
  return scratch[0];
}

}  // namespace folds

__global__ void fold(const float* in, float* largest) {
  using Real = BUG(double, float);
  extern __shared__ Real scratch[];
  const auto larger = [](Real a, Real b) { return a > b ? a : b; };
  const Real result = folds::fold_block<Real>(in[blockIdx.x * blockDim.x + threadIdx.x], scratch, larger);
  if (threadIdx.x == 0) largest[blockIdx.x] = result;
}
