#include "bug.h"

constant int weights[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar* in, global uchar* out, int n, int radius) {
  const int i = get_global_id(0);
  int sum = 0;
  for (int k = -radius; k <= radius; ++k) sum += weights[BUG(k, k + radius)] * in[clamp(i + k, 0, n - 1)];  // fault
  out[i] = sum / 16;
}
