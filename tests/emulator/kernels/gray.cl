#include "bug.h"

kernel void gray(global const uchar* rgb, global uchar* out) {
  const int i = get_global_id(0);
  const uchar3 pixel = BUG((*(global const uchar4*)(rgb + 3 * i)).xyz, vload3(i, rgb));  // fault
  const uint3 weighted = convert_uint3(pixel) * (uint3)(77, 150, 29);
  out[i] = (weighted.x + weighted.y + weighted.z) >> 8;
}
