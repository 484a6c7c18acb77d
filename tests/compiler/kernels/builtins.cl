#include "check.h"

TEST(integers) {
  const int z = ZERO;
  CHECK(abs(z - INT_MAX) == INT_MAX && abs_diff((char)(z - 100), (char)100) == 200);
  CHECK(add_sat((uchar)(200 + z), (uchar)100) == 255 && sub_sat(LONG_MIN + z, 1L) == LONG_MIN);
  CHECK(mad_sat(INT_MAX - z, 2, -5) == INT_MAX && hadd(UINT_MAX - z, 1U) == 1U << 31 && rhadd(z, 1) == 1);
  CHECK(mul_hi(ULONG_MAX - z, 16UL) == 15 && mul_hi(z - 1L, 5L) == -1 && mad_hi(UINT_MAX - z, 16U, 2U) == 17);
  CHECK(all(mad_hi((short3)(z - 2), (short3)(0x4000), (short3)(1, 2, 3)) == (short3)(0, 1, 2)));
  CHECK(clz(z) == 32 && clz((ushort)(1 + z)) == 15 && popcount(z - 1L) == 64 && rotate(0x80000001U + z, 33U) == 3);
  CHECK(upsample((char)(z - 1), (uchar)2) == -254 && upsample(1U + z, 2U) == 0x100000002UL);
  CHECK(mul24(z - 3, 5) == -15 && mad24(3U + z, 5U, 1U) == 16 && clamp(9 + z, 0, 5) == 5);
  CHECK(all(max((int4)(1, 5, z, 9), 4) == (int4)(4, 5, 4, 9)));
}

TEST(conversions) {
  const float z = ZERO;
  CHECK(convert_int_sat(1e20F + z) == INT_MAX && convert_uchar_sat(-3 + ZERO) == 0 && convert_int_sat(NAN + z) == 0);
#ifndef __TERCET_OPENCL__  // NVIDIA's OpenCL gets these wrong.
  CHECK(convert_long_sat(NAN + z) == 0 && convert_uint_sat((double)NAN + z) == 0);
#endif
  CHECK(convert_ulong_sat(1e30 + z) == ULONG_MAX);
  CHECK(convert_int_rte(2.5F + z) == 2 && convert_int_rtn(z - 0.5F) == -1 && convert_short_sat_rtp(0.1F + z) == 1);
  CHECK(convert_float_rtz(INT_MAX - ZERO) == 0x1.fffffep30F && convert_float_rtp(0.7 + z) == 0x1.666668p-1F);
  CHECK(all(convert_float2_rtn((ulong2)(ULONG_MAX - ZERO, 3)) == (float2)(0x1.fffffep63F, 3)));
  CHECK(all(convert_double2_rtp((long2)(-LONG_MAX + ZERO, 3)) == (double2)(-0x1.fffffffffffffp62, 3)));
  CHECK(all(convert_uchar4_sat_rte((float4)(z - 1, 1.5F, 300, NAN)) == (uchar4)(0, 2, 255, 0)));
}

TEST(vector_math) {
  const float one = 1 + ZERO;
  CHECK(all(fabs(sin((float3)(0, one, -one)) - (float3)(0, 0.84147098F, -0.84147098F)) < 1e-6F));
  CHECK(all(fabs(pown((double2)(2 * one, -3), (int2)(-1, 3)) - (double2)(0.5, -27)) < 1e-13));
  CHECK(all(fmax((float8)(one), 2.0F) == 2) && all(ldexp((float2)(one), 3) == 8) && all(isnan((double2)(NAN)) == -1));
  CHECK(all(fabs(native_exp2((float16)(3 * one)) - 8) < 1e-3F) && all(clamp((float2)(-one, 9), 0.0F, 2.0F) == (float2)(0, 2)));
  float3 cosines;
  local float2 stored[64];
  CHECK(sincos((float3)(0, 0, one), &cosines).y == 0 && fabs(cosines.z - 0.5403023F) < 1e-6F && cosines.x == 1);
  CHECK(sincos((float2)(one, 0), stored + THREAD).y == 0 && stored[THREAD].y == 1);
  CHECK(nextafter(one, 2) == 1 + FLT_EPSILON && isnan(nan(1U)) && mad(one, 2, 3) == 5);
}

TEST(common_and_geometric) {
  const float one = 1 + ZERO;
  CHECK(mix(one, 3, 0.25F) == 1.5F && step(one, 0.5F) == 0 && smoothstep(0, 2 * one, 1) == 0.5F && sign(-2 * one) == -1);
  CHECK(dot((float4)(one, 2, 3, 4), (float4)(2)) == 20 && cross((float3)(one, 0, 0), (float3)(0, 1, 0)).z == 1);
  CHECK(fabs(length((float2)(3e30F * one, 4e30F)) / 5e30F - 1) < 1e-6F);
  CHECK(fabs(distance((double2)(one, 1), (double2)(4, 5)) - 5) < 1e-14);
  CHECK(fabs(normalize((float3)(0, 3 * one, 4)).z - 0.8F) < 1e-6F);
  CHECK(fabs(fast_normalize((float2)(3 * one, 4)).x - 0.6F) < 1e-3F && fabs(fast_length((float2)(3 * one, 4)) - 5) < 1e-2F);
}

TEST(relations_and_shuffles) {
  const int z = ZERO;
  CHECK(isunordered(NAN, 1.0F + z) && islessgreater(1.0 + z, 2.0) && !isnormal(FLT_MIN / (2 + z)) && signbit(-0.0F));
  CHECK(select(1, 2, z) == 1 && all(select((int2)(1), (int2)(2), (int2)(z + 1, -1)) == (int2)(1, 2)));
  CHECK(bitselect(0xf0 + z, 0x0f, 0x3c) == 0xcc && any((int2)(z, -1)));
  CHECK(all(shuffle((int4)(5, 6, 7, 8), (uint2)(3 + z, 4)) == (int2)(8, 5)));
  CHECK(all(shuffle2((float2)(1, 2), (float2)(3, 4), (uint4)(3 + z, 2, 1, 0)) == (float4)(4, 3, 2, 1)));
}

constant float table[] = {1, 2, 3, 4, 5, 6, 7};

TEST(loads_and_stores) {
  CHECK(all(vload3(1, table + 1 + ZERO) == (float3)(5, 6, 7)));
  ushort halves[4];
  vstore_half(1.0F + ZERO, 0, (half*)halves);
  vstore_half_rtp(2049.0F + ZERO, 1, (half*)halves);
  vstore_half2_rtz((float2)(1e6F, -2049 + ZERO), 1, (half*)halves);
  CHECK(halves[0] == 0x3c00 && all(vload_half4(0, (half*)halves) == (float4)(1, 2050, 65504, -2048)));
}

TEST(work_items_and_copies) {
  CHECK(get_global_offset(0) == 0 && get_work_dim() >= 1 && get_global_size(0) == 64 && get_num_groups(0) == 1);
  CHECK(get_local_size(1) == 1 && get_global_id(2) == 0 && get_group_id(0) == 0);
  local int3 copy[16];
  barrier(CLK_GLOBAL_MEM_FENCE);
  event_t copied = async_work_group_copy(copy, (global int3*)report, 16, 0);
  wait_group_events(1, &copied);
  barrier(CLK_GLOBAL_MEM_FENCE);
  CHECK(all(copy[THREAD / 4] != 0));
}

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

TEST(atomics) {
  local int sum, least, bits;
  local ulong large;
  local float swapped;
  if (THREAD == 0) sum = least = bits = large = swapped = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&sum, THREAD);
  atomic_dec(&sum);
  atomic_min(&least, -THREAD);
  atom_or(&bits, 1 << THREAD % 4);
  atom_add(&large, 1UL << 40);
  atomic_xchg(&swapped, 2.5F);
  barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(sum == 2016 - 64 && least == -63 && bits == 15 && large == 1UL << 46 && swapped == 2.5F);
}
