// Kernels that state their own expectations. Each runs as one block of 64 threads, and each thread reports -1 once a
// check has passed, or the line of the first that failed. On NVIDIA's own compilers they test the expectations.

#ifdef __CUDACC__
#define TEST(name) __global__ void name(int* report)
#define THREAD ((int)threadIdx.x)
#else
#define TEST(name) kernel void name(global int* report)
#define THREAD ((int)get_local_id(0))
#endif

#define CHECK(...)                                              \
  do {                                                          \
    const bool passed = (__VA_ARGS__);                          \
    if (report[THREAD] <= 0) report[THREAD] = passed ? -1 : __LINE__; \
  } while (0)

// Zero, which the optimiser cannot know.
#define ZERO (report[THREAD] == -7)
