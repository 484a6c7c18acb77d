#include <cuComplex.h>
#include <cuda_runtime.h>
#include <math_constants.h>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda/std/limits>
#include <limits>
#include <type_traits>
#include <utility>

#include "check.h"
#include "device_launch_parameters.h"

TEST(c_headers) {
  struct Record {
    std::uint8_t tag;
    int64_t value;
  };
  CHECK(offsetof(Record, value) == 8 && sizeof(std::uintptr_t) == 8 && UINT32_MAX == ~0U && INT64_C(1) << 40 > INT32_MAX);
  CHECK(std::sqrt(9.0F + ZERO) == 3 && std::abs(-2.5) == 2.5 && std::isnan(CUDART_NAN_F) && std::floor(2 + ZERO) == 2);
  CHECK(CUDART_PI_F == float(M_PI) && CUDART_INF > DBL_MAX && 1 + FLT_EPSILON > 1);
  float copy;
  const std::uint32_t bits = 0x40000000;
  std::memcpy(&copy, &bits, sizeof copy);
  CHECK(copy == 2);
}

template <class T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
__device__ int kind(T) {
  return std::is_signed<T>::value ? 1 : 2;
}
__device__ int kind(...) { return 3; }

template <std::size_t... indices>
__device__ int sum(std::index_sequence<indices...>) {
  return (indices + ...);
}

TEST(cpp_headers) {
  CHECK(kind(1) == 1 && kind(1UL) == 2 && kind(1.0) == 3 && sum(std::make_index_sequence<5>()) == 10);
  CHECK(std::is_same_v<std::decay_t<const int&>, int> && std::is_same_v<std::make_unsigned_t<long>, unsigned long>);
  CHECK(std::is_same_v<std::common_type_t<int, float>, float> && std::is_trivially_copyable_v<float4>);
  CHECK(std::numeric_limits<short>::min() == -32768 && std::numeric_limits<uint64_t>::max() == ~0ULL);
  CHECK(std::numeric_limits<float>::lowest() == -FLT_MAX && isinf(std::numeric_limits<double>::infinity()));
  CHECK(cuda::std::numeric_limits<int>::max() == INT_MAX);
  int moved = 4;
  CHECK(std::max(THREAD, 100) == 100 && std::make_pair(1, std::move(moved)).second == 4);
}

TEST(complex_numbers) {
  const cuComplex a = make_cuComplex(3 + ZERO, 4);
  const cuComplex product = cuCmulf(a, cuConjf(a));
  CHECK(cuCrealf(product) == 25 && cuCimagf(product) == 0 && cuCabsf(a) == 5);
  const cuDoubleComplex quotient = cuCdiv(make_cuDoubleComplex(-5e200, 10e200), make_cuDoubleComplex(3e200, 4e200));
  CHECK(fabs(quotient.x - 1) < 1e-15 && fabs(quotient.y - 2) < 1e-15);
}
