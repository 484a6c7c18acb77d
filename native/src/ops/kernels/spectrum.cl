// The steps around a real FFT that the FFT libraries leave out. REAL is float or double.

#include "target.h"

typedef JOIN(REAL, 2) Complex;

// In the first and, for an even length, the last column of a spectrum, each element must be the conjugate of its mirror
// image. This keeps the part that is, which is all that NumPy's irfftn sees. One work-item per row.
kernel void make_hermitian(global const Complex* in, global Complex* out, long depth, long height, long length) {
  const long row = get_global_id(0);
  const long y = row % height;
  const long z = row / height % depth;
  const long mirror = row + ((depth - z) % depth - z) * height + (height - y) % height - y;
  const long columns = length / 2 + 1;
  for (long column = 0; column <= (length % 2 == 0 ? columns - 1 : 0); column += columns - 1) {
    const Complex a = in[row * columns + column];
    const Complex b = in[mirror * columns + column];
    out[row * columns + column] = (Complex)(a.x / 2 + b.x / 2, a.y / 2 - b.y / 2);
  }
}

kernel void to_complex(global const REAL* in, global Complex* out) {
  out[get_global_id(0)] = (Complex)(in[get_global_id(0)], 0);
}

kernel void to_real(global const Complex* in, global REAL* out) { out[get_global_id(0)] = in[get_global_id(0)].x; }
