// What every image kernel starts with. image.cl follows, once for each image.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define READ_IMAGE(image, sampler, position) READ_##image##_IMAGE(image, sampler, position)
#define WRITE_IMAGE(image, position, value) WRITE_##image##_IMAGE(image, position, value)
#define GET_IMAGE_WIDTH(image) IMAGE_SIZE_##image##_WIDTH
#define GET_IMAGE_HEIGHT(image) IMAGE_SIZE_##image##_HEIGHT
#define GET_IMAGE_DEPTH(image) IMAGE_SIZE_##image##_DEPTH

#ifndef MAX_ARRAY_SIZE
#define MAX_ARRAY_SIZE 1000
#endif

// Images are buffers, so a sampler is only its flags. SAMPLER_T stands for `sampler_t` at program scope, where an int
// must be `constant` and a sampler need not say so.
#define sampler_t int
#define SAMPLER_T __constant int
#pragma clang diagnostic ignored "-Wduplicate-decl-specifier"

#undef CLK_NORMALIZED_COORDS_FALSE
#undef CLK_NORMALIZED_COORDS_TRUE
#undef CLK_ADDRESS_NONE
#undef CLK_ADDRESS_CLAMP_TO_EDGE
#undef CLK_ADDRESS_CLAMP
#undef CLK_ADDRESS_REPEAT
#undef CLK_ADDRESS_MIRRORED_REPEAT
#undef CLK_FILTER_NEAREST
#undef CLK_FILTER_LINEAR
#define CLK_NORMALIZED_COORDS_FALSE 0
#define CLK_NORMALIZED_COORDS_TRUE 1
#define CLK_ADDRESS_NONE 0
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#define CLK_ADDRESS_CLAMP 4
#define CLK_ADDRESS_REPEAT 8
#define CLK_ADDRESS_MIRRORED_REPEAT 16
#define CLK_FILTER_NEAREST 0
#define CLK_FILTER_LINEAR 32

// The pixel that a sampler reads at index `i` of an axis, or -1 for the border, which is zero.
static inline int tercet_address(int sampler, int i, int size) {
  if (i >= 0 && i < size) return i;
  if (size == 0 || (sampler & CLK_ADDRESS_CLAMP)) return -1;
  if (!(sampler & (CLK_ADDRESS_REPEAT | CLK_ADDRESS_MIRRORED_REPEAT))) return i < 0 ? 0 : size - 1;
  const long period = sampler & CLK_ADDRESS_REPEAT ? size : 2L * size;
  const long phase = (i % period + period) % period;
  return phase < size ? phase : period - 1 - phase;
}

// The two pixels of an axis that a sampler mixes, and the share of the second.
typedef struct {
  int pixels[2];
  float share;
} TercetTaps;

static inline TercetTaps tercet_taps(int sampler, float position, int size) {
  if (sampler & CLK_NORMALIZED_COORDS_TRUE) position *= size;
  if (sampler & CLK_FILTER_LINEAR) position -= 0.5f;
  const int i = convert_int_sat_rtn(position);
  const TercetTaps taps = {{tercet_address(sampler, i, size), tercet_address(sampler, add_sat(i, 1), size)},
                           sampler & CLK_FILTER_LINEAR ? position - floor(position) : 0};
  return taps;
}
