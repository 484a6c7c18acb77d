// Kernels that are OpenCL C and CUDA C++ at once. Each reads two arrays of T, between 0.1 and 0.6, and writes a third.

#ifdef __CUDACC__
#define KERNEL(name) extern "C" __global__ void name(const T* a, const T* b, T* out, int n)
#define LOCAL __shared__
#define BARRIER() __syncthreads()
#define ITEM(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)
#define THREAD(axis) threadIdx.axis
#define atomic_inc(counter) atomicAdd(counter, 1)
#define SINCOS(x, sine, cosine) sincos(x, &sine, &cosine)
#else
#define KERNEL(name) kernel void name(global const T* a, global const T* b, global T* out, int n)
#define LOCAL local
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define ITEM(axis) get_global_id(AXIS_##axis)
#define THREAD(axis) get_local_id(AXIS_##axis)
#define AXIS_x 0
#define AXIS_y 1
#define SINCOS(x, sine, cosine) sine = sincos(x, &cosine)
#endif

KERNEL(axpy) {
  const int i = ITEM(x);
  if (i < n) out[i] = 3 * a[i] + b[i];
}

KERNEL(stencil) {
  const int x = ITEM(x), y = ITEM(y), i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1) out[i] = (a[i - 1] + a[i + 1] + a[i - n] + a[i + n] - b[i]) / 4;
}

KERNEL(transpose) {
  LOCAL T tile[16][17];
  const int x = ITEM(x), y = ITEM(y), u = THREAD(x), v = THREAD(y);
  tile[v][u] = a[y * n + x];
  BARRIER();
  out[(x - u + v) * n + y - v + u] = tile[u][v];
}

KERNEL(tiled_matmul) {
  LOCAL T left[16][16];
  LOCAL T right[16][16];
  const int x = ITEM(x), y = ITEM(y), u = THREAD(x), v = THREAD(y);
  T sum = 0;
  for (int start = 0; start < n; start += 16) {
    left[v][u] = a[y * n + start + u];
    right[v][u] = b[(start + v) * n + x];
    BARRIER();
    for (int k = 0; k < 16; ++k) sum += left[v][k] * right[k][u];
    BARRIER();
  }
  out[y * n + x] = sum;
}

KERNEL(plain_matmul) {
  const int x = ITEM(x), y = ITEM(y);
  T sum = 0;
  for (int k = 0; k < n; ++k) sum += a[y * n + k] * b[k * n + x];
  out[y * n + x] = sum;
}

KERNEL(tree_sum) {
  LOCAL T sums[256];
  const int i = ITEM(x), t = THREAD(x);
  sums[t] = a[i];
  for (int half_width = 128; half_width > 0; half_width /= 2) {
    BARRIER();
    if (t < half_width) sums[t] += sums[t + half_width];
  }
  if (t == 0) out[i / 256] = sums[0];
}

KERNEL(histogram) {
  LOCAL int counts[256];
  const int i = ITEM(x), t = THREAD(x);
  counts[t] = 0;
  BARRIER();
  atomic_inc(&counts[(int)(a[i] * 256)]);
  BARRIER();
  out[i] = counts[t];
}

KERNEL(integer_hash) {
  const int i = ITEM(x);
  unsigned state = i;
  for (int round = 0; round < 64; ++round) state = (state ^ state >> 15) * 0x2c1b3c6dU + state % (n - round);
  out[i] = state >> 8;
}

KERNEL(escape_time) {
  const int i = ITEM(x);
  const T u = a[i] - 1, v = b[i] / 8;
  T x = 0, y = 0;
  for (int step = 0; step < 256 && x * x + y * y < 4; ++step) {
    const T next = x * x - y * y + u;
    y = 2 * x * y + v;
    x = next;
  }
  out[i] = x * x + y * y + 1;
}

KERNEL(n_body) {
  const int i = ITEM(x);
  const T x = a[i], y = b[i];
  T pull = 0;
  for (int j = 0; j < 512; ++j) {
    const T dx = a[j] - x, dy = b[j] - y;
    const T inverse = rsqrt(dx * dx + dy * dy + (T)0.01F);
    pull += inverse * inverse * inverse;
  }
  out[i] = pull;
}

// The rest sum a function over 32 steps, so that arithmetic and not memory sets the time.
#define SUM_OF(name, ...)                   \
  KERNEL(name) {                            \
    const int i = ITEM(x);                  \
    T x = a[i], y = b[i], sum = 0, s, c;    \
    for (int step = 0; step < n; ++step) {  \
      sum += (__VA_ARGS__);                 \
      x += (T)0.01F, y += (T)0.02F;         \
    }                                       \
    out[i] = sum;                           \
  }

SUM_OF(black_scholes, s = (log(x / y) + y) / sqrt(y), x * erfc(-s) + y * exp(-y) * erfc(sqrt(y) - s))
SUM_OF(box_muller, SINCOS(6 * y, s, c), sqrt(-2 * log(x)) * (s + c + 2))
SUM_OF(sin_exp_log_sqrt, sin(x) + exp(y) - log(x) + sqrt(y))
SUM_OF(great_circle, s = sin(x - y), c = sin(x + y) / 2, asin(sqrt(s * s + cos(x) * cos(y) * c * c)))
SUM_OF(activations, x * (1 + tanh(x + x * x * x)) + 1 / (1 + exp(-y)) + log1p(exp(y)))

#define ONE(name) SUM_OF(only_##name, name(x))
#define TWO(name) SUM_OF(only_##name, name(x, y))
ONE(acos) ONE(asin) ONE(asinh) ONE(atan) ONE(atanh) ONE(cbrt) ONE(cos) ONE(cosh) ONE(erf) ONE(erfc) ONE(exp) ONE(exp10)
ONE(exp2) ONE(expm1) ONE(lgamma) ONE(log) ONE(log10) ONE(log1p) ONE(log2) ONE(rsqrt) ONE(sin) ONE(sinh) ONE(sinpi)
ONE(sqrt) ONE(tan) ONE(tanh) ONE(tgamma) TWO(atan2) TWO(hypot) TWO(pow)
SUM_OF(only_acosh, acosh(x + 1))
SUM_OF(only_divide, x / y)
SUM_OF(only_fmod, fmod(100 * x, y))
SUM_OF(only_round, round(100 * x))
