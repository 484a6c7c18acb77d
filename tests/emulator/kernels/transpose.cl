#include "bug.h"

kernel void transpose(global const int* in, global int* out, int width, int height) {
  local int tile[16 * BUG(16, 17)];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * 16, top = get_group_id(1) * 16;
  if (left + x < width && top + y < height) tile[y * 17 + x] = in[(top + y) * width + left + x];  // fault
  barrier(CLK_LOCAL_MEM_FENCE);
  if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x * 17 + y];
}
