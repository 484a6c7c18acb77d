// Steps on a spectrum that the FFT libraries leave out. REAL is float or double.

#include "target.h"

typedef JOIN(REAL, 2) Complex;

// In the first and, for an even length, the last column of a spectrum, each element must be the conjugate of its mirror
// image. This keeps the part that is, which is all that NumPy's irfftn sees. One work-item per row.
// In place, the spectrum lies in a real buffer, and has only that alignment.
kernel void make_hermitian(global REAL* x, long depth, long height, long length) {
  const long row = get_global_id(0);
  const long y = row % height;
  const long z = row / height % depth;
  const long mirror = row + ((depth - z) % depth - z) * height + (height - y) % height - y;
  if (mirror < row) return;
  const long columns = length / 2 + 1;
  for (long column = 0; column <= (length % 2 == 0 ? columns - 1 : 0); column += columns - 1) {
    const Complex a = vload2(row * columns + column, x);
    const Complex b = vload2(mirror * columns + column, x);
    const Complex mean = (Complex)(a.x / 2 + b.x / 2, a.y / 2 - b.y / 2);
    vstore2((Complex)(mean.x, -mean.y), mirror * columns + column, x);
    vstore2(mean, row * columns + column, x);
  }
}

// Multiplies each spectrum of a batch by the filter.
kernel void apply_filter(global Complex* x, global const Complex* filter, ulong length) {
  const size_t i = get_global_id(0);
  const Complex b = filter[i % length];
  x[i] = x[i].x * b + x[i].y * (Complex)(-b.y, b.x);
}
