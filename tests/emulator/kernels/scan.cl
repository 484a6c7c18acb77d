#include "bug.h"

kernel void scan(global int* x) {
  local int sums[256];
  const uint t = get_local_id(0);
  sums[t] = x[get_global_id(0)];
  for (uint step = 1; step < 256; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const int before = t >= step ? sums[t - step] : 0;  // fault
    BUG(, barrier(CLK_LOCAL_MEM_FENCE));
    sums[t] += before;  // other
  }
  x[get_global_id(0)] = sums[t];
}
