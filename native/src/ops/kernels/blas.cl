// The vector routines that a BLAS library lacks.

#include "blas_number.h"

#define AT_ONCE 4

// A work-item loads all its elements before it stores any.
kernel void rot(global Number* x, long x_stride, global Number* y, long y_stride, long count, REAL c, Number s) {
  Number a[AT_ONCE];
  Number b[AT_ONCE];
#pragma unroll
  for (int j = 0; j < AT_ONCE; ++j) {
    const long i = get_global_id(0) + j * get_global_size(0);
    a[j] = i < count ? x[i * x_stride] : 0;
    b[j] = i < count ? y[i * y_stride] : 0;
  }
#pragma unroll
  for (int j = 0; j < AT_ONCE; ++j) {
    const long i = get_global_id(0) + j * get_global_size(0);
    if (i < count) {
      x[i * x_stride] = c * a[j] + times(s, b[j]);
      y[i * y_stride] = c * b[j] - times(conjugate(s), a[j]);
    }
  }
}

// The norm by Blue's method: small, medium and large values go into three sums, each scaled to stay in range.

#if IS_DOUBLE
#define SMALL 0x1p-511
#define LARGE 0x1p486
#define UP 0x1p537
#define DOWN 0x1p-538
#else
#define SMALL 0x1p-63f
#define LARGE 0x1p44f
#define UP 0x1p75f
#define DOWN 0x1p-84f
#endif

#define MAX_THREADS 256

typedef JOIN(REAL, 4) Sums;

static inline Sums sum_in_block(const Sums own, local Sums* shared) {
  const int id = get_local_id(0);
  shared[id] = own;
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < step) shared[id] += shared[id + step];
  }
  return shared[id];
}

kernel void sum_squares(global const REAL* x, long count, long stride, global Sums* partials) {
  local Sums shared[MAX_THREADS];
  Sums sums = 0;
  for (long i = get_global_id(0); i < count * PARTS; i += get_global_size(0)) {
    const REAL value = fabs(x[i / PARTS * stride * PARTS + i % PARTS]);
    const Sums scaled = (Sums)(value < SMALL ? value * UP : 0, value < SMALL || value > LARGE ? 0 : value,
                               value > LARGE ? value * DOWN : 0, 0);
    sums += scaled * scaled;
  }
  sums = sum_in_block(sums, shared);
  if (get_local_id(0) == 0) partials[get_group_id(0)] = sums;
}

kernel void take_root(global const Sums* partials, long count, global REAL* result) {
  local Sums shared[MAX_THREADS];
  Sums sums = 0;
  for (long i = get_local_id(0); i < count; i += get_local_size(0)) sums += partials[i];
  sums = sum_in_block(sums, shared);
  if (get_local_id(0) != 0) return;
  const Sums roots = sqrt(sums) * (Sums)(1 / UP, 1, 1 / DOWN, 0);
  *result = isnan(roots.y) ? roots.y : hypot(hypot(roots.x, roots.y), roots.z);
}
