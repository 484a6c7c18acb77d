// Copies rows of `width` words of the type WORD, in slices. A work-item takes WORDS words, a grid's width apart.

kernel void copy_box(global WORD* restrict out, long out_row, long out_slice, global const WORD* restrict in,
                     long in_row, long in_slice, long width) {
  const long y = get_global_id(1);
  const long z = get_global_id(2);
  in += y * in_row + z * in_slice;
  out += y * out_row + z * out_slice;
  WORD words[WORDS];
#pragma unroll
  for (int k = 0; k < WORDS; ++k) words[k] = in[min((long)(get_global_id(0) + k * get_global_size(0)), width - 1)];
#pragma unroll
  for (int k = 0; k < WORDS; ++k) {
    const long x = get_global_id(0) + k * get_global_size(0);
    if (x < width) out[x] = words[k];
  }
}
