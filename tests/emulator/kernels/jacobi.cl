#include "bug.h"

kernel void jacobi(global float* in, global float* out, int width, int height, int depth) {
  const int i = get_global_id(0), plane = width * height;
  const int x = i % width, y = i / width % height, z = i / plane;
  if (x == 0 || y == 0 || z == 0 || x == width - 1 || y == height - 1 || z == depth - 1) return;
  const float sum = in[i - 1] + in[i + 1] + in[i - width] + in[i + width] + in[i - plane] + in[i + plane];  // fault
  BUG(in, out)[i] = sum / 6;  // other
}
