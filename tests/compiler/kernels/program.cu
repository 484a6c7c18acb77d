// A whole program, as nvcc would build it.

#include <cuda_runtime.h>
#include <sys/time.h>
#include <thrust/device_vector.h>

#include <iostream>
#include <string>
#include <vector>

#include "helper_that_is_elsewhere.h"

using namespace std;
using std::vector;

#define CUDA_OK(call) \
  if ((call) != cudaSuccess) throw std::runtime_error(#call)

static vector<float> values(100, 1.0F);
const std::string name = "program";
cudaStream_t stream;
int count = 7;
const dim3 block(64, 1);
const float loss = 0.5F;
static const float gain = 1 / loss;
enum { offset = 10 };

// NVRTC has this macro of its own accord.
#if !defined(__DRIVER_TYPES_H__) || \
    defined(QUIET)
void report() {}
#elif 1
void report() { fprintf(stderr, "%s", cudaGetErrorString(cudaGetLastError())); }
#endif
#ifdef __DRIVER_TYPES_H__ /* and a comment
                             of two lines */
void reset() { cudaDeviceReset(); }
#endif

struct Timer {
  timeval start;
  Timer() { gettimeofday(&start, nullptr); }
};

class Scale {
 public:
  Scale() {}
  __host__ explicit Scale(const std::string& text) : factor{std::stof(text)} {}
  __host__ Scale(int numerator, int denominator) : factor{float(numerator) / denominator} {}
  __host__ __device__ float operator()(float x) const { return x * factor; }
  void print() const { cout << factor << endl; }
  void save(std::ostream& file) const;

  float factor;
};

void Scale::save(std::ostream& file) const { file << factor; }
std::ostream& operator<<(std::ostream& out, const Scale& scale) { return scale.save(out), out; }

__constant__ Scale scale;

namespace app {

struct Negate : thrust::unary_function<float, float> {
  __device__ float operator()(float x) const { return -x; }
};

template <class T>
__global__ void __launch_bounds__(64) apply(T* values, int count) {
  register const int name = threadIdx.x;
  if (name < count) values[name] = scale(values[name]) * gain + offset;
}

template __global__ void apply<float>(float*, int);

template <class T>
void launch(vector<T>& host) {
  T* device = nullptr;
  CUDA_OK(cudaMalloc(&device, host.size() * sizeof(T)));
#pragma unroll
  for (int i = 0; i < 2; ++i) apply<T><<<1, block, 0, stream>>>(device, host.size());
}

template void launch<float>(vector<float>&);

}  // namespace app

#define OPERATION(name, symbol)                                  \
  static __global__ void name(float* x) { x[threadIdx.x] symbol 1; } \
  void run_##name(float* x) { name<<<1, 1>>>(x); }

OPERATION(increment, +=)

int main(int argc, char** argv) try {
#if !defined(SOME_HOST_SYSTEM)
#error Unsupported system
#endif
  app::launch(values);
  cout << name << count << '}' << "{" << endl;
  return 0;
} catch (const std::exception& error) {
  return 1;
}
