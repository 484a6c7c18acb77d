#include "bug.h"

__constant__ double coefficients[6];

__global__ void polynomial(double* x, int terms) {
  double sum = 0;
  for (int k = BUG(terms, terms - 1); k >= 0; --k) sum = fma(sum, x[threadIdx.x], coefficients[k]);  // fault
  x[threadIdx.x] = sum;
}
