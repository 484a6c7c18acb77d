#include "check.h"

namespace shapes {

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() {}
};

struct Square : Shape {
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};

struct Dot : Shape {
  __device__ int area() const override { return 0; }
};

}  // namespace shapes

template <int n>
struct Factorial {
  static constexpr int value = n * Factorial<n - 1>::value;
};
template <>
struct Factorial<0> {
  static constexpr int value = 1;
};

template <class... Terms>
__host__ __device__ constexpr auto sum(Terms... terms) {
  return (terms + ...);
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ __noinline__ int twice(int x) { return 2 * x; }
__device__ __forceinline__ int thrice(int x) { return 3 * x; }

__constant__ int primes[] = {2, 3, 5, 7};
__device__ const char word[] = "tercet";
const int tile = 8;

TEST(templates_and_lambdas) {
  CHECK(Factorial<5>::value == 120);
  CHECK(sum(1, 2.5, THREAD) == 3.5 + THREAD);
  int total = 0;
  const auto add = [&](auto term) { total += term; };
  for (const int prime : primes) add(prime);
  for (const int term : {10, 20}) add(term);
  CHECK(total == 47);
  const auto [x, y] = make_int2(3, tile);
  CHECK(x + y == 11 && word[THREAD % 2 * 3] == (THREAD % 2 ? 'c' : 't'));
}

TEST(calls) {
  const shapes::Square square(THREAD);
  const shapes::Dot dot;
  const shapes::Shape* shape = THREAD % 2 ? static_cast<const shapes::Shape*>(&square) : &dot;
  CHECK(shape->area() == (THREAD % 2 ? THREAD * THREAD : 0));
  int (*const function)(int) = THREAD % 3 ? twice : thrice;
  CHECK(function(5) == (THREAD % 3 ? 10 : 15));
  CHECK(fibonacci(7 + ZERO) == 13);
}

TEST(vector_types) {
  CHECK(sizeof(char3) == 3 && alignof(char4) == 4 && alignof(short2) == 4 && alignof(short4) == 8);
  CHECK(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float2) == 8 && alignof(uint4) == 16);
  CHECK(alignof(double2) == 16 && sizeof(longlong3) == 24);
  const dim3 block = blockDim;
  const uint3 thread = threadIdx;
  CHECK(block.x == 64 && block.z == 1 && thread.x == THREAD && gridDim.y == 1 && blockIdx.x == 0 && warpSize == 32);
  CHECK(make_uchar4(1, 2, 3, 255).w == 255 && make_char1(-1).x == -1);
}

TEST(mixed_math) {
  CHECK(sqrt(16 + ZERO) == 4 && sizeof(sqrt(4)) == 8 && sizeof(sqrt(4.0F)) == 4);
  CHECK(pow(2.0F, 3 + ZERO) == 8 && pow(2 + ZERO, 3) == 8 && fmax(1.0F, 2.0) == 2);
  CHECK(min(-1, 1U) == 1 && max(2.5F, 1.0) == 2.5 && min(3L, 2L) == 2 && abs(-3) == 3 && abs(-2.5F) == 2.5F);
  CHECK(isnan(NAN) && isinf(INFINITY) && !isfinite(HUGE_VAL) && signbit(-0.0F) && INT_MAX == 0x7fffffff);
  CHECK(nextafterf(1.0F + ZERO, 2) == 1 + 0x1p-23F && nextafter(0.0 + ZERO, -1.0) == -0x1p-1074);
}

TEST(shared_memory_and_counting_barriers) {
  __shared__ int values[64];
  values[THREAD] = THREAD;
  __syncthreads();
  CHECK(values[63 - THREAD] == 63 - THREAD);
  CHECK(__syncthreads_count(THREAD % 4 == 0) == 16);
  CHECK(__syncthreads_and(THREAD < 64) && !__syncthreads_and(THREAD < 63));
  CHECK(__syncthreads_or(THREAD == 63) && !__syncthreads_or(THREAD == 64));
}
