// What NVRTC has built in.

#define __TERCET_FRONT_END__ 1
#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(count)

// Without lines of their own, built-in functions are reported at the line that calls them.
#define __TERCET_METHOD __device__ __inline__ __attribute__((always_inline, nodebug))
#define __TERCET_FUNCTION static __TERCET_METHOD
// Declares a function of the library in builtins/.
#define __TERCET_LINKED(symbol) __asm__("__tercet_" #symbol)

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long clock_t;

#include "language.h"
#include "vectors.h"
//
#include "atomics.h"
#include "intrinsics.h"
#include "math.h"
#include "threads.h"
//
#include <tercet/common.h>
