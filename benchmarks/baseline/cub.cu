// CUB's side of the rows for reductions, prefix sums and histograms. plain_cub.cpp builds this with nvcc.

#include <cub/cub.cuh>
#include <cstdint>
#include <string_view>

namespace {

constexpr int bins = 256;

template <class T>
__global__ void scatter(T* x, std::int64_t count) {
  const std::uint64_t i = blockIdx.x * std::uint64_t{blockDim.x} + threadIdx.x;
  if (i < count) x[i] = static_cast<T>((i * i * 2654435761 >> 20) & 255);
}

struct Call {
  void* temporary;
  std::size_t& temporary_bytes;
  void* input;
  void* output;
  int count;
  cudaStream_t stream;

  /// With no temporary memory, CUB only says how much it needs; the input is then written.
  template <class T>
  const T* in() const {
    if (temporary == nullptr) scatter<<<(count + 255) / 256, 256, 0, stream>>>(static_cast<T*>(input), count);
    return static_cast<T*>(input);
  }

  template <class T>
  T* out() const {
    return static_cast<T*>(output);
  }

  cudaError_t to_host(cudaError_t status) const {
    std::int64_t result = 0;
    if (status == cudaSuccess) status = cudaMemcpyAsync(&result, output, sizeof result, cudaMemcpyDeviceToHost, stream);
    return status == cudaSuccess ? cudaStreamSynchronize(stream) : status;
  }

  template <class T>
  cudaError_t scan() const {
    return cub::DeviceScan::InclusiveSum(temporary, temporary_bytes, in<T>(), out<T>(), count, stream);
  }

  template <class T, class Level>
  cudaError_t histogram(Level high) const {
    return cub::DeviceHistogram::HistogramEven(temporary, temporary_bytes, in<T>(), out<int>(), bins + 1, Level{0}, high,
                                               count, stream);
  }

  cudaError_t run(std::string_view work) const {
    using cub::DeviceReduce;
    if (work == "sum") {
      return to_host(DeviceReduce::Sum(temporary, temporary_bytes, in<float>(), out<float>(), count, stream));
    }
    if (work == "max_int") {
      return to_host(DeviceReduce::Max(temporary, temporary_bytes, in<int>(), out<int>(), count, stream));
    }
    if (work == "argmax") {
      return to_host(DeviceReduce::ArgMax(temporary, temporary_bytes, in<float>(), out<float>() + 2,
                                          out<std::int64_t>(), count, stream));
    }
    if (work == "prefix_int") return scan<int>();
    if (work == "prefix_long") return scan<std::int64_t>();
    if (work == "prefix_float") return scan<float>();
    if (work == "histogram_byte") return histogram<std::uint8_t>(256);
    return work == "histogram_float" ? histogram<float>(256.0F) : cudaErrorInvalidValue;
  }
};

}  // namespace

extern "C" int cub_run(const char* work, void* temporary, std::size_t* temporary_bytes, void* input, void* output,
                       int count, cudaStream_t stream) {
  return Call{temporary, *temporary_bytes, input, output, count, stream}.run(work);
}
