kernel void twice(global int* x) { x[get_global_id(0)] *= 2; }

kernel void scale(global float* x, float a) { x[get_global_id(0)] *= a; }

kernel void saxpy(global float* y, global const float* x, float a) { y[get_global_id(0)] += a * x[get_global_id(0)]; }

kernel void add(global int* x, int amount) { x[get_global_id(0)] += amount; }

// Writes each work-item's linear index, and counts the work-items in `sizes[3]`.
kernel void locate(global int* indices, global int* sizes) {
  const size_t i = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
  indices[i] = i;
  atomic_inc(&sizes[3]);
  if (i == 0) {
    for (int axis = 0; axis < 3; ++axis) sizes[axis] = get_global_size(axis);
  }
}

kernel void poke(global uchar* x, long index, uchar value) { x[index] = value; }

// Keeps a device busy for a time in proportion to `steps`.
kernel void spin(global uint* x, long steps) {
  uint state = x[0];
  for (long i = 0; i < steps; ++i) state = (state ^ state >> 15) * 2246822519U + 1;
  x[0] = state;
}
