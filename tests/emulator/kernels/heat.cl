#include "bug.h"

kernel void heat(global const float* in, global float* out, int width, int height) {
  const int x = get_global_id(0), y = get_global_id(1);
  const float west = in[y * width + max(x - 1, 0)];
  const float east = in[y * width + min(x + 1, width - 1)];
  const float north = in[max(y - 1, 0) * width + x];
  const float south = in[min(y + 1, BUG(height, height - 1)) * width + x];  // fault
  out[y * width + x] = 0.25f * (west + east + north + south);
}
