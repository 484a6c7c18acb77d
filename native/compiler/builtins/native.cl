// The native_ functions are the GPU's instructions, and elsewhere the precise functions. So are all half_ functions.

#ifdef __TERCET_CUDA__
#define NATIVE(name, instructions) \
  BUILTIN float native_##name(float x) { return instructions; }
BUILTIN float native_divide(float x, float y) { return __nvvm_div_approx_f(x, y); }
BUILTIN float native_powr(float x, float y) { return exp2(y * native_log2(x)); }
BUILTIN float native_recip(float x) { return quick_reciprocal(x); }
#else
#define NATIVE(name, instructions) \
  BUILTIN float native_##name(float x) { return name(x); }
BUILTIN float native_divide(float x, float y) { return x / y; }
BUILTIN float native_powr(float x, float y) { return powr(x, y); }
BUILTIN float native_recip(float x) { return 1 / x; }
#endif

#define NATIVE_AND_HALF(name, instructions) \
  NATIVE(name, instructions)                \
  BUILTIN float half_##name(float x) { return name(x); }

NATIVE_AND_HALF(cos, __nvvm_cos_approx_f(x))
NATIVE_AND_HALF(exp, exp2(x* M_LOG2E_F))
NATIVE_AND_HALF(exp10, exp2(x * 3.321928F))
NATIVE_AND_HALF(exp2, exp2(x))
NATIVE_AND_HALF(log, __nvvm_lg2_approx_f(x) * M_LN2_F)
NATIVE_AND_HALF(log10, __nvvm_lg2_approx_f(x) * 0.30103F)
NATIVE_AND_HALF(log2, __nvvm_lg2_approx_f(x))
NATIVE_AND_HALF(rsqrt, rsqrt(x))
NATIVE_AND_HALF(sin, __nvvm_sin_approx_f(x))
NATIVE_AND_HALF(sqrt, __nvvm_sqrt_approx_f(x))
NATIVE_AND_HALF(tan, native_divide(native_sin(x), native_cos(x)))

BUILTIN float half_divide(float x, float y) { return x / y; }
BUILTIN float half_powr(float x, float y) { return powr(x, y); }
BUILTIN float half_recip(float x) { return 1 / x; }
