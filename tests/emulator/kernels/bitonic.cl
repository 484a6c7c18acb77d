#include "bug.h"

kernel void bitonic(global int* x) {
  local int keys[256];
  const int t = get_local_id(0);
  keys[t] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int size = 2; size <= 256; size *= 2) {
    for (int step = size / 2; step > 0; step /= 2) {
      const int partner = t ^ step;
      if (partner > t) {
        const int a = keys[t], b = keys[partner];  // fault
        if ((a > b) == ((t & size) == 0)) keys[t] = b, keys[partner] = a;  // other
      }
      BUG(if (step == 1), ) barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  x[get_global_id(0)] = keys[t];
}
