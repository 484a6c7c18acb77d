// Reverses an array in place, in one block.
kernel void reverse(global int* x) {
  const size_t i = get_local_id(0);
  const int mirrored = x[get_local_size(0) - 1 - i];
#ifndef FORGET_THE_BARRIER
  barrier(CLK_GLOBAL_MEM_FENCE);
#endif
  x[i] = mirrored;
}
