#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.h"

namespace cg = cooperative_groups;

__device__ int tree_sum(cg::thread_group group, int* scratch, int value) {
  const int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    scratch[rank] = value;
    group.sync();
    if (rank < half) value += scratch[rank + half];
    group.sync();
  }
  return value;
}

TEST(blocks_and_grids) {
  __shared__ int scratch[64];
  const cg::thread_block block = cg::this_thread_block();
  CHECK(block.size() == 64 && block.thread_rank() == THREAD && block.group_index().x == 0);
  CHECK(cg::this_grid().thread_rank() == THREAD && cg::this_grid().size() == 64);
  const int total = tree_sum(block, scratch, THREAD);
  if (THREAD == 0) CHECK(total == 2016);
  cg::sync(block);
  const int part = tree_sum(cg::tiled_partition(block, 16), scratch + THREAD / 16 * 16, 1);
  if (THREAD % 16 == 0) CHECK(part == 16);
}

TEST(tiles) {
  const cg::thread_block_tile<8> tile = cg::tiled_partition<8>(cg::this_thread_block());
  const int rank = THREAD % 8;
  CHECK(tile.thread_rank() == rank && tile.size() == 8 && tile.meta_group_rank() == THREAD / 8);
  CHECK(tile.shfl(THREAD, 2) == THREAD - rank + 2 && tile.shfl_xor(rank + 0.5, 4) == (rank ^ 4) + 0.5);
  CHECK(tile.shfl_down(rank, 3) == (rank < 5 ? rank + 3 : rank) && tile.shfl_up(rank, 1) == max(rank - 1, 0));
  CHECK(tile.shfl(make_float3(1, 2, rank), 7).z == 7);
  CHECK(tile.ballot(rank > 5) == 0xc0 && tile.any(rank == 7) && !tile.all(rank) && tile.match_any(rank / 4) == 15 << (rank & 4));
  CHECK(cg::reduce(tile, rank, cg::plus<int>()) == 28 && cg::reduce(tile, rank * 0.5F, cg::greater<float>()) == 3.5F);
  CHECK(cg::inclusive_scan(tile, 2) == 2 * rank + 2 && cg::exclusive_scan(tile, 2) == 2 * rank);
}

TEST(partitions) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const cg::coalesced_group alike = cg::labeled_partition(warp, THREAD % 4);
  CHECK(alike.size() == 8 && alike.thread_rank() == THREAD % 32 / 4);
  CHECK(alike.shfl(THREAD % 32, 1) == 4 + THREAD % 4 && alike.ballot(alike.thread_rank() == 2) == 4);
  CHECK(cg::reduce(cg::binary_partition(warp, THREAD % 32 < 5), 1, cg::plus<int>()) == (THREAD % 32 < 5 ? 5 : 27));
  if (THREAD % 3 == 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    CHECK(active.thread_rank() < active.size() && active.all(THREAD % 3 == 0));
  }
}
