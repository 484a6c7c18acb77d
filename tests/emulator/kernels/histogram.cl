#include "bug.h"

kernel void histogram(global const uchar* bytes, global int* counts, int n) {
  local int bins[256];
  const int t = get_local_id(0), threads = get_local_size(0);
  for (int bin = t; bin < BUG(threads, 256); bin += threads) bins[bin] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&bins[bytes[i]]);  // fault
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = t; bin < 256; bin += threads) atomic_add(&counts[bin], bins[bin]);
}
