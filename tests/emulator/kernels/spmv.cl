#include "bug.h"

kernel void spmv(global const int* starts, global const int* columns, global const double* values,
                 global const double* x, global double* y) {
  const int row = get_global_id(0);
  double sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[BUG(columns[k] - 1, columns[k])];  // fault
  y[row] = sum;
}
