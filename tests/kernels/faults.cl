// Kernels with bugs, for the emulator to find. The tests name these lines.

kernel void shift(global const float* in, global float* out) {
  const int i = get_global_id(0);
  out[i] = in[i + 1];  // Line 5.
}

kernel void mark(global int* x, int index) { x[index] = 1; }  // Line 8.

kernel void divide(global int* x, int divisor) { x[get_global_id(0)] /= divisor; }  // Line 10.

kernel void diverge(global int* x) {
  if (get_local_id(0) < 2) {
    barrier(CLK_GLOBAL_MEM_FENCE);  // Line 14.
    x[get_local_id(0)] = 1;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);  // Line 17.
}

kernel void spin(global const int* x) {
  while (x[0] == 0) {}  // Line 21.
}

kernel void require_positive(global const int* x) { assert(x[get_global_id(0)] > 0); }  // Line 24.

kernel void reverse(global int* x, int waits) {
  local int tile[64];
  const int i = get_local_id(0);
  tile[i] = x[i];  // Line 29.
  if (waits) barrier(CLK_LOCAL_MEM_FENCE);
  x[i] = tile[63 - i];  // Line 31.
}

kernel void keep_last(global int* x) { x[0] = get_global_id(0); }  // Line 34.

kernel void greet(float value) { printf("%s %d: %.2f\n", "item", (int)get_global_id(0), value); }
