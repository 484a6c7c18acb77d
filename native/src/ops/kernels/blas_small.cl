// BLAS calls that take less time to run than a library takes to launch them.

#include "blas_number.h"

#define X x[get_global_id(0) * x_stride]
#define Y y[get_global_id(0) * y_stride]
#define ON_VECTORS(name) kernel void name(global Number* x, long x_stride, global Number* y, long y_stride, Number alpha)

ON_VECTORS(blas_axpy) { Y += times(alpha, X); }
ON_VECTORS(blas_copy) { Y = X; }
ON_VECTORS(blas_scal) { Y = times(alpha, Y); }

ON_VECTORS(blas_swap) {
  const Number old = X;
  X = Y;
  Y = old;
}

#define THREADS 128

// The strides along the output, along the sum, and along the batch.
typedef struct {
  int outer, inner, batch, is_conjugated;
} Factor;

typedef struct {
  Factor a, b;
  int m, n, k, outputs, lane_bits, keeps_c;
} Product;

// A contiguous C = alpha A B + beta C. Neighbouring threads, the lanes, share each sum.
kernel void blas_product(global const Number* a, global const Number* b, global Number* c, Product p, Number alpha,
                         Number beta) {
  local Number sums[THREADS];
  const int lanes = 1 << p.lane_bits;
  const int lane = get_local_id(0) & (lanes - 1);
  const uint output = get_global_id(0) >> p.lane_bits;
  const int k = output < p.outputs ? p.k : 0;
  const uint column = output / p.m;
  const int from_a = output % p.m * p.a.outer + column / p.n * p.a.batch;
  const int from_b = column % p.n * p.b.outer + column / p.n * p.b.batch;
  Number sum = 0;
#pragma unroll 4
  for (int i = lane; i < k; i += lanes) {
    const Number left = a[from_a + i * p.a.inner];
    const Number right = b[from_b + i * p.b.inner];
    sum += times(p.a.is_conjugated ? conjugate(left) : left, p.b.is_conjugated ? conjugate(right) : right);
  }
  sums[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lane != 0 || k == 0) return;
  for (int i = 1; i < lanes; ++i) sum += sums[get_local_id(0) + i];
  c[output] = p.keeps_c ? times(alpha, sum) + times(beta, c[output]) : times(alpha, sum);
}
