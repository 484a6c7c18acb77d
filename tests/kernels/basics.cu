extern "C" __global__ void twice(int* x) { x[blockIdx.x * blockDim.x + threadIdx.x] *= 2; }

namespace image {
__global__ void brighten(float* x, float amount, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) x[i] += amount;
}
}  // namespace image

template <class T>
__global__ void scale(T* x, T a) {
  x[blockIdx.x * blockDim.x + threadIdx.x] *= a;
}

__global__ void reverse(int* x) {
  extern __shared__ int shared[];
  shared[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = shared[blockDim.x - 1 - threadIdx.x];
}
