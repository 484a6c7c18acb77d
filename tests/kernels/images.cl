// Kernels in the style of clEsperanto and CLIJ.

const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void scale(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst, const float factor) {
  const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
  const IMAGE_src_PIXEL_TYPE value = READ_IMAGE(src, sampler, POS_src_INSTANCE(x, y, z, 0)).x;
  WRITE_IMAGE(dst, POS_dst_INSTANCE(x, y, z, 0), CONVERT_dst_PIXEL_TYPE(value * factor));
}

__kernel void move(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst, const int read_at, const int write_at) {
  const int x = get_global_id(0), y = get_global_id(1);
  const POS_src_TYPE from = POS_src_INSTANCE(x + read_at, y, 0, 0);
  WRITE_dst_IMAGE(dst, POS_dst_INSTANCE(x + write_at, y, 0, 0), READ_src_IMAGE(src, sampler, from).x);
}

__kernel void measure(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst) {
  dst[0] = GET_IMAGE_WIDTH(src);
  dst[1] = GET_IMAGE_HEIGHT(src);
  dst[2] = GET_IMAGE_DEPTH(src);
  dst[3] = sizeof(IMAGE_src_PIXEL_TYPE);
}

#ifdef SAMPLED_src
__kernel void stretch(IMAGE_src_TYPE src, IMAGE_dst_TYPE dst) {
  const sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | ADDRESS | CLK_FILTER_LINEAR;
  const int x = get_global_id(0);
  const POS_src_TYPE from = POS_src_INSTANCE((x + 0.5f) / GET_IMAGE_WIDTH(dst), 0.5f, 0.5f, 0);
  WRITE_IMAGE(dst, POS_dst_INSTANCE(x, 0, 0, 0), READ_IMAGE(src, smooth, from).x);
}
#endif
