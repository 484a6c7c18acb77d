#include <float.h>

#include "check.h"

TEST(integers) {
  const int z = ZERO;
  CHECK(__popc(0xf0f0 + z) == 8 && __popcll(~0ULL - z) == 64 && __brev(1 + z) == 1U << 31);
  CHECK(__clz(z) == 32 && __clz(1 + z) == 31 && __clzll(z) == 64 && __ffs(z) == 0 && __ffsll((1LL << 40) + z) == 41);
  CHECK(__mul24(0x1ffffff + z, 3) == -3 && __umul24(0x1000002 + z, 3) == 6);
  CHECK(__mulhi(-2 + z, 1 << 30) == -1 && __umulhi(~0U - z, 16) == 15);
  CHECK(__mul64hi(z - 1, 5) == -1 && __umul64hi(~0ULL - z, 16) == 15);
  CHECK(__hadd(INT_MAX - z, INT_MAX) == INT_MAX && __rhadd(z, 1) == 1 && __uhadd(~0U - z, 1) == 1U << 31);
  CHECK(__sad(z - 3, 4, 10) == 17 && __usad(3 + z, 5, 1) == 3);
  CHECK(__byte_perm(0x33221100 + z, 0x77665544, 0x0527) == 0x00552277);
  CHECK(__funnelshift_l(0x80000000 + z, 1, 33) == 3 && __funnelshift_rc(1 + z, 7, 40) == 7);
  CHECK(__fns(0xb4 + z, 0, 2) == 4 && __fns(0xb4 + z, 7, -2) == 5 && __fns(0xb4 + z, 0, 5) == ~0U);
  CHECK(__dp4a(0x01ff0203 + z, 0x02020202, 10) == 20 && __dp4a(0x01ff0203U + z, 0x02020202U, 0U) == 522);
  CHECK(__vadd4(0xff01 + z, 0x0201) == 0x0102 && __vaddus4(0xff01 + z, 0x0201) == 0xff02);
  CHECK(__vmaxs2(0xffff0005 + z, 0x00010002) == 0x00010005 && __vcmpeq4(0x0102 + z, 0x0103) == 0xffffff00);
}

TEST(conversions) {
  const float z = ZERO;
  CHECK(__float_as_int(1 + z) == 0x3f800000 && __hiloint2double(__double2hiint(2.5 + z), 0) == 2.5);
  CHECK(__float2int_rn(2.5F + z) == 2 && __float2int_ru(-1.5F + z) == -1 && __float2int_rd(-1.5F + z) == -2);
  CHECK(__float2int_rz(1e20F + z) == INT_MAX && __float2uint_rn(-5 + z) == 0 && __float2int_rn(NAN + z) == 0);
  CHECK(__double2ll_rd(-1e30 + z) == LLONG_MIN && __double2uint_ru(0.1 + z) == 1);
  CHECK(__int2float_rz(INT_MAX - ZERO) == 0x1.fffffep30F && __int2float_ru(16777217 + ZERO) == 16777218);
  CHECK(__ull2float_rd(~0ULL - ZERO) == 0x1.fffffep63F && __ll2double_ru((1LL << 53) + 1 + ZERO) == 0x1p53 + 2);
  CHECK(__double2float_rd(0.1 + z) == 0x1.999998p-4F && __double2float_rz(1e300 + z) == FLT_MAX);
  CHECK(__saturatef(2 + z) == 1 && __saturatef(NAN + z) == 0);
}

TEST(rounding_modes) {
  const float one = 1 + ZERO;
  CHECK(__fadd_ru(one, 1e-30F) == 1 + FLT_EPSILON && __fadd_rd(one, 1e-30F) == 1);
  CHECK(__fsub_rz(one, 1e-30F) == 1 - FLT_EPSILON / 2 && signbit(__fsub_rd(one, 1)) && !signbit(__fsub_ru(one, 1)));
  CHECK(__fmul_rz(FLT_MAX * one, 2) == FLT_MAX && __fmul_ru(1e-30F * one, 1e-30F) == 0x1p-149F);
  CHECK(__fdiv_rd(one, 3) == 0x1.555554p-2F && __fdiv_ru(one, -3) == -0x1.555554p-2F && __frcp_rn(4 * one) == 0.25F);
  CHECK(__fsqrt_ru(2 * one) == 0x1.6a09e8p0F && __fsqrt_rd(2 * one) == 0x1.6a09e6p0F);
  CHECK(__fmaf_rd(one, 1, -1e-30F) == 1 - FLT_EPSILON / 2);
  CHECK(__dadd_ru(one, 1e-300) == 1 + DBL_EPSILON && __ddiv_ru(one, 3) == 0x1.5555555555556p-2);
  CHECK(__dmul_ru(one + DBL_EPSILON, 1 + DBL_EPSILON) == 1 + 3 * DBL_EPSILON);
  // These are never fused.
  CHECK(__fadd_rn(__fmul_rn(one + FLT_EPSILON, one - FLT_EPSILON), -1) == 0);
}

__device__ float4 table[2] = {{1, 2, 3, 4}, {5, 6, 7, 8}};

TEST(fast_math_and_loads) {
  const float one = 1 + ZERO;
  float sine, cosine;
  __sincosf(one, &sine, &cosine);
  CHECK(fabsf(sine - 0.841471F) < 1e-5F && fabsf(cosine - 0.540302F) < 1e-5F && fabsf(__tanf(one) - 1.557408F) < 1e-4F);
  CHECK(fabsf(__expf(one) - 2.718282F) < 1e-5F && fabsf(__logf(2 * one) - 0.693147F) < 1e-5F);
  CHECK(fabsf(__powf(2 * one, 3) - 8) < 1e-4F && __fdividef(one, 4) == 0.25F);
  CHECK(__ldg(&table[THREAD % 2]).w == 4 + THREAD % 2 * 4);
}
