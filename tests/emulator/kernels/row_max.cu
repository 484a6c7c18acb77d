#include "bug.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

// Eight threads share a row of 24.
__global__ void row_max(const int* in, int* out, int rows) {
  const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 8;
  if (row >= rows) return;
  int best = in[row * 24];
  for (int i = tile.thread_rank(); i < 24; i += 8) best = max(best, in[row * 24 + i]);
  for (int lanes = 4; lanes > 0; lanes /= 2) best = max(best, tile.shfl_xor(best, lanes));
  if (tile.thread_rank() == 0) out[BUG(row * 8, row)] = best;  // fault
}
