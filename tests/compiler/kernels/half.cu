#include <cuda_fp16.h>

#include "check.h"

TEST(half_conversions) {
  const float z = ZERO;
  CHECK(sizeof(__half) == 2 && alignof(half2) == 4 && __half_as_ushort(__float2half(1 + z)) == 0x3c00);
  CHECK(__half2float(__float2half_rn(2049 + z)) == 2048 && __half2float(__float2half_ru(2049 + z)) == 2050);
  CHECK(__half2float(__float2half_rd(-2049 + z)) == -2050 && __half2float(__float2half_rz(1e6F + z)) == 65504);
  CHECK(__hisinf(__float2half(-1e6F + z)) == -1 && __half_as_ushort(__double2half(6e-8 + z)) == 1);
  CHECK(__half2int_rn(half(2.5F + z)) == 2 && int(__int2half_rn(7 + ZERO)) == 7);
}

TEST(half_arithmetic) {
  const half a = 1.5F + ZERO;
  half b = 2;
  CHECK(float(a + b) == 3.5F && float(__hmul(a, b)) == 3 && float(a / b) == 0.75F && float(-a) == -1.5F);
  CHECK(float(__hfma(a, b, a)) == 4.5F && float(__hadd(half(2048), half(1))) == 2048 && float(__hadd_sat(a, b)) == 1);
  CHECK(a < b && __hge(b, a) && !__hne(half(NAN), a) && __hneu(half(NAN), a) && float(__hmax(a, b)) == 2);
  b *= b;
  CHECK(float(hsqrt(b)) == 2 && float(hexp2(b)) == 16 && float(hfloor(a)) == 1);
  const half2 pair = __hfma2(__floats2half2_rn(1, 2), __half2half2(a), make_half2(b, a));
  CHECK(__low2float(pair) == 5.5F && __half22float2(pair + pair).y == 9 && __hbgt2(pair, __float2half2_rn(4)));
}

TEST(half_between_threads) {
  __shared__ half sums[2];
  __shared__ half2 pair;
  if (THREAD == 0) sums[0] = sums[1] = 0, pair = __float2half2_rn(0);
  __syncthreads();
  atomicAdd(&sums[THREAD % 2], half(THREAD % 2 + 1));
  atomicAdd(&pair, __floats2half2_rn(1, 0.5F));
  __syncthreads();
  CHECK(float(sums[0]) == 32 && float(sums[1]) == 64 && __low2float(pair) == 64 && __high2float(pair) == 32);
  CHECK(float(__shfl_xor_sync(~0U, half(THREAD), 1)) == (THREAD ^ 1));
}
