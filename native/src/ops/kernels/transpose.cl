// Swaps the input's fastest axis, x, with the output's, y, through tiles of TILE_X by TILE_Y words in local memory, so
// that both sides are accessed in runs. Blocks count tiles along y, then along x, then the other axes: RANK in all.

#include "divisor.h"

#define TURNS (TILE_X * TILE_Y / THREADS)

typedef struct {
  Divisor count;
  long in_stride, out_stride;
} Step;

typedef struct {
  Step of[RANK];
} Steps;

kernel void transpose(global const WORD* restrict in, global WORD* restrict out, long size_x, long size_y,
                      long in_pitch, long out_pitch, Steps steps) {
  local WORD tile[TILE_Y][TILE_X + 1];
  Index block = get_group_id(0);
  Index coordinates[RANK];
  Index from = 0;
  Index to = 0;
#pragma unroll
  for (int i = 0; i < RANK; ++i) {
    coordinates[i] = split_off(&block, steps.of[i].count);
    from += coordinates[i] * (Index)steps.of[i].in_stride;
    to += coordinates[i] * (Index)steps.of[i].out_stride;
  }
  const uint height = min((Index)size_y - coordinates[0] * TILE_Y, (Index)TILE_Y);
  const uint width = min((Index)size_x - coordinates[1] * TILE_X, (Index)TILE_X);
  const uint thread = get_local_id(0) % THREADS;

  // Reading the edge again, in place of a branch, lets all the loads be in flight at once.
  WORD words[TURNS];
#pragma unroll
  for (uint k = 0; k < TURNS; ++k) {
    const uint i = thread + k * THREADS;
    words[k] = in[from + (Index)min(i / TILE_X, height - 1) * (Index)in_pitch + (Index)min(i % TILE_X, width - 1)];
  }
#pragma unroll
  for (uint k = 0; k < TURNS; ++k) {
    const uint i = thread + k * THREADS;
    tile[i / TILE_X][i % TILE_X] = words[k];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (uint k = 0; k < TURNS; ++k) {
    const uint i = thread + k * THREADS;
    const uint x = i / TILE_Y;
    const uint y = i % TILE_Y;
    const WORD word = tile[y][x];
    if (x < width && y < height) out[to + (Index)x * (Index)out_pitch + (Index)y] = word;
  }
}
