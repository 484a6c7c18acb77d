#pragma OPENCL EXTENSION cl_khr_fp64 : enable

static void sum_block(global const int* x, global int* sums, local int* shared) {
  const size_t id = get_local_id(0);
  shared[id] = x[get_global_id(0)];
  for (size_t width = get_local_size(0) / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < width) shared[id] += shared[id + width];
  }
  if (id == 0) sums[get_group_id(0)] = shared[0];
}

kernel void sum_static(global const int* x, global int* sums) {
  local int shared[64];
  sum_block(x, sums, shared);
}

kernel void sum_dynamic(global const int* x, local int* shared, global int* sums) { sum_block(x, sums, shared); }

// Reverses each block through one local array, and adds what the other holds.
kernel void two_locals(global int* x, local char* small, local int* large) {
  const size_t id = get_local_id(0);
  small[id] = 1;
  large[id] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = large[get_local_size(0) - 1 - id] + small[0];
}

kernel void look_up(global int* x, constant int* table) { x[get_global_id(0)] = table[x[get_global_id(0)]]; }

kernel void histogram(global const int* x, global int* bins) { atomic_add(&bins[x[get_global_id(0)] % 4], 1); }

kernel void reverse_lanes(global float4* x, float4 offset) { x[get_global_id(0)] = x[get_global_id(0)].wzyx + offset; }

kernel void conjugate(global float2* z) { z[get_global_id(0)].y *= -1; }

kernel void functions(global const double* x, global double* y, global float* z) {
  const size_t i = get_global_id(0);
  y[i] = sin(x[i]) * exp(x[i]) + sqrt(fabs(x[i]));
  z[i] = hypot(cos((float)x[i]), log(2 + (float)x[i]));
}
