// Tercet's own built-in functions, which take the place of libclc's where those are missing, slow or imprecise. They
// are compiled once with __TERCET_CUDA__ and once for the emulator. tercetc derives the vector forms of those that take
// only numbers.

#pragma OPENCL FP_CONTRACT OFF

#include "define.h"
//
#include "hardware.cl"
//
#include "atomics.cl"
#include "copies.cl"
#include "exact.cl"
#include "exponentials.cl"
#include "integers.cl"
#include "logarithms.cl"
#include "work_items.cl"
//
#include "hyperbolic.cl"
#include "inverse_trigonometric.cl"
#include "native.cl"
#include "powers.cl"
#include "remainders.cl"
#include "rounding.cl"
#include "trigonometric.cl"
//
#include "error_function.cl"
#include "gamma.cl"
//
#ifdef __TERCET_EMULATOR__
#include "cuda_rounding.cl"
//
#include "cuda_math.cl"
#include "cuda_special.cl"
#endif
