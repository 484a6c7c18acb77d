#include "bug.h"

// In fixed point with 12 fractional bits, so that every device agrees on each count.
kernel void mandelbrot(global int* counts, int most) {
  const int re = (int)get_global_id(0) * 160 - 8192, im = (int)get_global_id(1) * 160 - 4096;
  int x = 0, y = 0, count = 0;
  while (BUG(1, count < most) && x * x + y * y < 4 << 24) {  // fault
    const int next = ((x * x - y * y) >> 12) + re;
    y = (x * y >> 11) + im;
    x = next;
    ++count;
  }
  counts[get_global_id(1) * get_global_size(0) + get_global_id(0)] = count;
}
