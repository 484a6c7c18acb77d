#include "parts/offset.h"

kernel void shift(global float* x) { x[get_global_id(0)] = x[get_global_id(0)] * FACTOR + OFFSET; }
