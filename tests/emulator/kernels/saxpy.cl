#include "bug.h"

kernel void saxpy(global float* y, global const float* x, float a, int n) {
  const int i = get_global_id(0);
  if (BUG(i > n, i >= n)) return;
  y[i] += a * x[i];  // fault
}
