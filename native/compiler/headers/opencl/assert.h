#undef assert
#if defined(NDEBUG)
#define assert(condition) ((void)0)
#elif defined(__TERCET_OPENCL__)
// OpenCL has no way to stop a kernel.
#define assert(condition) \
  ((condition) ? (void)0 : (void)printf("%s:%d: assertion failed: %s\n", __FILE__, __LINE__, #condition))
#else
void __tercet_assert_failed(constant char* condition, constant char* file, int line, constant char* function);
#define assert(condition) ((condition) ? (void)0 : __tercet_assert_failed(#condition, __FILE__, __LINE__, __func__))
#endif
