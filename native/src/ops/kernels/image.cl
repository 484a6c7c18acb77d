// The macros for one image, whose name takes the place of each dollar sign. Before this come IMAGE_$_PIXEL_TYPE,
// CONVERT_$_PIXEL_TYPE, its three sizes, and TERCET_$_PIXELS (a vector of two), _INDEX and _IS_VOLUME.

#define IMAGE_$_TYPE __global IMAGE_$_PIXEL_TYPE*

#if TERCET_$_IS_VOLUME
#define TERCET_$_POSITION(type) type##4
#define POS_$_INSTANCE(x, y, z, w) ((POS_$_TYPE)((x), (y), (z), 0))
#define TERCET_$_Z(position) (position).z
#else
#define TERCET_$_POSITION(type) type##2
#define POS_$_INSTANCE(x, y, z, w) ((POS_$_TYPE)((x), (y)))
#define TERCET_$_Z(position) 0
#endif

static inline TERCET_$_INDEX tercet_index_$(int x, int y, int z) {
  return ((TERCET_$_INDEX)z * IMAGE_SIZE_$_HEIGHT + y) * IMAGE_SIZE_$_WIDTH + x;
}

#ifdef SAMPLED_$

#define POS_$_TYPE TERCET_$_POSITION(float)
#define READ_$_IMAGE(image, sampler, position) tercet_read_$(image, sampler, TERCET_$_POSITION(convert_float)(position))

static inline float4 tercet_read_$(__global const IMAGE_$_PIXEL_TYPE* image, int sampler, POS_$_TYPE position) {
  const TercetTaps x = tercet_taps(sampler, position.x, IMAGE_SIZE_$_WIDTH);
  const TercetTaps y = tercet_taps(sampler, position.y, IMAGE_SIZE_$_HEIGHT);
  const TercetTaps first = {{0, 0}, 0};
  const TercetTaps z = TERCET_$_IS_VOLUME ? tercet_taps(sampler, TERCET_$_Z(position), IMAGE_SIZE_$_DEPTH) : first;
  float sum = 0;
#pragma unroll
  for (int corner = 0; corner < 8; ++corner) {
    const int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
    const float weight = (i ? x.share : 1 - x.share) * (j ? y.share : 1 - y.share) * (k ? z.share : 1 - z.share);
    if (weight > 0 && (x.pixels[i] | y.pixels[j] | z.pixels[k]) >= 0) {
      sum += weight * (float)image[tercet_index_$(x.pixels[i], y.pixels[j], z.pixels[k])];
    }
  }
  return (float4)(sum, 0, 0, 1);
}

#else

#define POS_$_TYPE TERCET_$_POSITION(int)
#define READ_$_IMAGE(image, sampler, position) tercet_read_$(image, position)

static inline TERCET_$_PIXELS tercet_read_$(__global const IMAGE_$_PIXEL_TYPE* image, POS_$_TYPE position) {
  TERCET_$_PIXELS pixel = 0;
#if IMAGE_SIZE_$_WIDTH && IMAGE_SIZE_$_HEIGHT && IMAGE_SIZE_$_DEPTH
  pixel.x = image[tercet_index_$(clamp(position.x, 0, IMAGE_SIZE_$_WIDTH - 1),
                                 clamp(position.y, 0, IMAGE_SIZE_$_HEIGHT - 1),
                                 clamp(TERCET_$_Z(position), 0, IMAGE_SIZE_$_DEPTH - 1))];
#endif
  return pixel;
}

#endif

#define WRITE_$_IMAGE(image, position, value) tercet_write_$(image, position, value)

static inline void tercet_write_$(IMAGE_$_TYPE image, TERCET_$_POSITION(int) position, IMAGE_$_PIXEL_TYPE value) {
  if ((uint)position.x < IMAGE_SIZE_$_WIDTH && (uint)position.y < IMAGE_SIZE_$_HEIGHT &&
      (uint)TERCET_$_Z(position) < IMAGE_SIZE_$_DEPTH) {
    image[tercet_index_$(position.x, position.y, TERCET_$_Z(position))] = value;
  }
}
