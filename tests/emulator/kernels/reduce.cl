#include "bug.h"

kernel void reduce(global const int* in, global int* sums, int n, local int* part) {
  const int t = get_local_id(0);
  int sum = 0;
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) sum += in[i];
  part[t] = sum;
  for (int width = get_local_size(0) / 2; width > 0; width /= 2) {
    BUG(if (t < 2 * width), ) barrier(CLK_LOCAL_MEM_FENCE);  // fault
    if (t < width) part[t] += part[t + width];
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // other
  if (t == 0) sums[get_group_id(0)] = part[0];
}
