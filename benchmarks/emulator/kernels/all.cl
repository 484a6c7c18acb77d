// Each kernel runs side * side work-items in groups of 256. `in` has 16 numbers in [0, 1) for each, and `out` has one.
// ilgpu/Kernels.cs has the same kernels.

#define KERNEL(name) kernel void name(global const float* in, global float* out, int side)

KERNEL(saxpy) {
  const int i = get_global_id(0);
  out[i] = 2.5f * in[i] + in[side * side + i];
}

KERNEL(stencil) {
  const int x = get_global_id(0), y = get_global_id(1);
  out[y * side + x] = 0.25f * (in[y * side + max(x - 1, 0)] + in[y * side + min(x + 1, side - 1)] +
                               in[max(y - 1, 0) * side + x] + in[min(y + 1, side - 1) * side + x]);
}

float normal(float x) {
  const float k = 1 / (1 + 0.2316419f * fabs(x));
  const float series = 0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f)));
  const float tail = 0.3989423f * exp(-0.5f * x * x) * k * series;
  return x > 0 ? 1 - tail : tail;
}

KERNEL(black_scholes) {
  const int i = get_global_id(0);
  const float spot = 50 + 100 * in[i], years = 0.25f + in[side * side + i], spread = 0.3f * sqrt(years);
  const float d = (log(spot / 100) + 0.02f * years) / spread + spread / 2;
  out[i] = spot * normal(d) - 100 * exp(-0.02f * years) * normal(d - spread);
}

KERNEL(mandelbrot) {
  const int column = get_global_id(0), row = get_global_id(1);
  const float re = 3.0f * column / side - 2, im = 3.0f * row / side - 1.5f;
  float x = 0, y = 0;
  int count = 0;
  for (; count < 128 && x * x + y * y < 4; ++count) {
    const float next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  out[row * side + column] = count;
}

// Rows of 1 to 8 entries, in scattered columns.
KERNEL(sparse) {
  const int row = get_global_id(0), start = 16 * row, end = start + 2 * (1 + (int)(8 * in[row]));
  float sum = 0;
  for (int k = start; k < end; k += 2) sum += in[k] * in[(int)(in[k + 1] * 1024)];
  out[row] = sum;
}

KERNEL(reduce) {
  local float part[256];
  const int t = get_local_id(0);
  part[t] = in[get_global_id(0)];
  for (int width = 128; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < width) part[t] += part[t + width];
  }
  if (t == 0) out[get_group_id(0)] = part[0];
}

KERNEL(scan) {
  local float sums[256];
  const int t = get_local_id(0);
  sums[t] = in[get_global_id(0)];
  for (int step = 1; step < 256; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const float before = t >= step ? sums[t - step] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[t] += before;
  }
  out[get_global_id(0)] = sums[t];
}

// (side by 64) times (64 by side).
KERNEL(matmul) {
  local float left[16][16], right[16][16];
  const int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < 64; start += 16) {
    left[y][x] = in[row * 64 + start + x];
    right[y][x] = in[(64 + start + y) * side + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; ++k) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[row * side + column] = sum;
}

// The pull of 256 bodies.
KERNEL(nbody) {
  local float4 bodies[256];
  const float4 own = vload4(get_global_id(0), in);
  bodies[get_local_id(0)] = vload4(get_local_id(0), in);
  barrier(CLK_LOCAL_MEM_FENCE);
  float3 pull = 0;
  for (int j = 0; j < 256; ++j) {
    const float3 away = bodies[j].xyz - own.xyz;
    const float inverse = rsqrt(away.x * away.x + away.y * away.y + away.z * away.z + 0.01f);
    pull += away * (bodies[j].w * inverse * inverse * inverse);
  }
  out[get_global_id(0)] = fabs(pull.x + pull.y + pull.z);
}

KERNEL(histogram) {
  local int bins[256];
  const int t = get_local_id(0), i = get_global_id(0);
  bins[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int k = 0; k < 8; ++k) atomic_inc(&bins[(int)(256 * in[k * side * side + i])]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = bins[t] * t;
}

KERNEL(bitonic) {
  local float keys[256];
  const int t = get_local_id(0);
  keys[t] = in[get_global_id(0)];
  for (int size = 2; size <= 256; size *= 2) {
    for (int step = size / 2; step > 0; step /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      const int partner = t ^ step;
      if (partner > t) {
        const float a = keys[t], b = keys[partner];
        if ((a > b) == ((t & size) == 0)) keys[t] = b, keys[partner] = a;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = keys[t] * t;
}
