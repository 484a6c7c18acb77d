// Tercet's own built-in functions, which take the place of libclc's. They are compiled once with __TERCET_CUDA__ and
// once for the emulator.

#pragma OPENCL FP_CONTRACT OFF

#include "define.h"
//
#include "atomics.cl"
#include "work_items.cl"
