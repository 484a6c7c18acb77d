#include "check.h"

constexpr unsigned everyone = ~0U;

TEST(shuffles) {
  const int lane = THREAD % 32;
  CHECK(__shfl_sync(everyone, THREAD, 5) == THREAD - lane + 5);
  CHECK(__shfl_sync(everyone, lane, 9, 8) == lane / 8 * 8 + 1);
  CHECK(__shfl_up_sync(everyone, lane, 3) == (lane < 3 ? lane : lane - 3));
  CHECK(__shfl_up_sync(everyone, lane * 0.5F, 1, 4) == (lane % 4 == 0 ? lane : lane - 1) * 0.5F);
  CHECK(__shfl_down_sync(everyone, lane + 1e10, 2, 16) == (lane % 16 > 13 ? lane : lane + 2) + 1e10);
  CHECK(__shfl_xor_sync(everyone, -lane * (1LL << 33) - 1, 1) == -(lane ^ 1) * (1LL << 33) - 1);
}

TEST(votes) {
  const int lane = THREAD % 32;
  CHECK(__ballot_sync(everyone, lane % 2) == 0xaaaaaaaa);
  CHECK(__all_sync(everyone, 2) && !__all_sync(everyone, lane) && __any_sync(everyone, lane == 31) && !__any_sync(everyone, 0));
  CHECK(__uni_sync(everyone, THREAD < 32) && !__uni_sync(everyone, lane));
  CHECK(__match_any_sync(everyone, lane / 8) == 0xffU << lane / 8 * 8);
  CHECK(__match_any_sync(everyone, (lane % 2 + 0LL) << 40) == 0x55555555U << lane % 2);
  int same = 0;
  CHECK(__match_all_sync(everyone, 1.5, &same) == everyone && same);
  CHECK(__match_all_sync(everyone, lane, &same) == 0 && !same);
  if (lane < 10) CHECK(__ballot_sync(0x3ff, lane > 7) == 0x300);
}

TEST(reductions) {
  const int lane = THREAD % 32;
#if __CUDA_ARCH__ >= 800 || defined(__TERCET_EMULATOR__)
  CHECK(__reduce_add_sync(everyone, lane) == 496 && __reduce_min_sync(everyone, lane - 5) == -5);
  CHECK(__reduce_max_sync(everyone, lane - 5U) == ~0U && __reduce_or_sync(everyone, 1U << lane) == everyone);
#endif
  __shared__ int values[64];
  values[THREAD] = lane;
  __syncwarp();
  CHECK(values[THREAD ^ 1] == (lane ^ 1));
}

TEST(atomics) {
  __shared__ int sum, least, bits, winner, wins;
  __shared__ unsigned up, down;
  __shared__ unsigned long long large;
  __shared__ long long signed_large;
  __shared__ float single, swapped;
  __shared__ double wide;
  if (THREAD == 0) sum = least = bits = winner = wins = up = down = large = signed_large = single = swapped = wide = 0;
  __syncthreads();
  atomicAdd(&sum, THREAD);
  atomicSub_block(&sum, 1);
  atomicMin(&least, -THREAD);
  atomicXor(&bits, THREAD < 3 ? 1 << THREAD : 0);
  if (atomicCAS(&winner, 0, THREAD + 1) == 0) atomicAdd(&wins, 1);
  atomicInc(&up, 9);
  atomicDec(&down, 9);
  atomicMax(&large, 1ULL << THREAD);
  atomicMin(&signed_large, -(1LL << 40) * THREAD);
  atomicAdd(&single, 0.5F);
  atomicExch(&swapped, 2.5F);
  atomicAdd(&wide, 0.25);
  __threadfence_block();
  __syncthreads();
  CHECK(sum == 2016 - 64 && least == -63 && bits == 7 && wins == 1 && up == 4 && down == 6);
  CHECK(large == 1ULL << 63 && signed_large == -(63LL << 40) && single == 32 && swapped == 2.5F && wide == 16);
}
