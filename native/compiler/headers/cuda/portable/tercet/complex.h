#pragma once

// cuComplex.h, and the names that cuFFT gives its types.

#include <tercet/c_library.h>

typedef float2 cuFloatComplex, cuComplex, cufftComplex;
typedef double2 cuDoubleComplex, cufftDoubleComplex;
typedef float cufftReal;
typedef double cufftDoubleReal;

#define __TERCET_COMPLEX_FUNCTION static __host__ __device__ __forceinline__

#define __TERCET_COMPLEX(Z, T, f)                                                                            \
  __TERCET_COMPLEX_FUNCTION Z make_##Z(T real, T imaginary) { return {real, imaginary}; }                    \
  __TERCET_COMPLEX_FUNCTION T cuCreal##f(Z z) { return z.x; }                                                \
  __TERCET_COMPLEX_FUNCTION T cuCimag##f(Z z) { return z.y; }                                                \
  __TERCET_COMPLEX_FUNCTION T cuCabs##f(Z z) { return hypot(z.x, z.y); }                                     \
  __TERCET_COMPLEX_FUNCTION Z cuConj##f(Z z) { return {z.x, -z.y}; }                                         \
  __TERCET_COMPLEX_FUNCTION Z cuCadd##f(Z a, Z b) { return {a.x + b.x, a.y + b.y}; }                         \
  __TERCET_COMPLEX_FUNCTION Z cuCsub##f(Z a, Z b) { return {a.x - b.x, a.y - b.y}; }                         \
  __TERCET_COMPLEX_FUNCTION Z cuCmul##f(Z a, Z b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  __TERCET_COMPLEX_FUNCTION Z cuCfma##f(Z a, Z b, Z c) { return cuCadd##f(cuCmul##f(a, b), c); }             \
  __TERCET_COMPLEX_FUNCTION Z cuCdiv##f(Z a, Z b) {                                                          \
    const T shrink = 1 / (fabs(b.x) + fabs(b.y)); /* The squares must not overflow. */                       \
    const Z unit = {b.x * shrink, -b.y * shrink};                                                            \
    const Z product = cuCmul##f({a.x * shrink, a.y * shrink}, unit);                                         \
    const T square = unit.x * unit.x + unit.y * unit.y;                                                      \
    return {product.x / square, product.y / square};                                                         \
  }

__TERCET_COMPLEX(cuFloatComplex, float, f)
__TERCET_COMPLEX(cuDoubleComplex, double, )

__TERCET_COMPLEX_FUNCTION cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
__TERCET_COMPLEX_FUNCTION cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex z) { return {z.x, z.y}; }
__TERCET_COMPLEX_FUNCTION cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex z) { return {float(z.x), float(z.y)}; }
