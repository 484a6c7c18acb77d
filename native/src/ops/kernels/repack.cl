// Copies a strided array to another, and scales it. REAL is float or double; FROM_PARTS and TO_PARTS are 2 for complex
// numbers.

#include "target.h"

#define RANK 8

#if FROM_PARTS == 2
typedef JOIN(REAL, 2) From;
#else
typedef REAL From;
#endif

#if TO_PARTS == 2
typedef JOIN(REAL, 2) To;
#else
typedef REAL To;
#endif

static inline To converted(const From value) {
#if FROM_PARTS == TO_PARTS
  return value;
#elif TO_PARTS == 2
  return (To)(value, 0);
#else
  return value.x;
#endif
}

typedef struct {
  long length, from, to;
} Axis;

typedef struct {
  Axis axis[RANK];
} Axes;

// Takes the next digit, in this base, off a number.
static inline uint digit(uint* number, const long base) {
  if (base == 1) return 0;
  const uint value = *number % (uint)base;
  *number /= (uint)base;
  return value;
}

// A block takes a tile of the first two axes, with its threads in rows of `lanes`. All three sizes are logarithms.
#if IS_HOST
__attribute__((reqd_work_group_size(1, 1, 1)))  // The loops are then vectorised, rather than a block of one thread.
#endif
kernel void repack(global const From* in, global To* out, Axes axes, int width, int height, int lanes, REAL scale) {
  const Axis across = axes.axis[0];
  const Axis down = axes.axis[1];
  uint tile = get_group_id(0);
  const long left = (long)digit(&tile, ((across.length - 1) >> width) + 1) << width;
  const long top = (long)digit(&tile, ((down.length - 1) >> height) + 1) << height;
  in += left * across.from + top * down.from;
  out += left * across.to + top * down.to;
#pragma unroll
  for (int i = 2; i < RANK; ++i) {
    const long place = digit(&tile, axes.axis[i].length);
    in += place * axes.axis[i].from;
    out += place * axes.axis[i].to;
  }

  const int columns = min(across.length - left, 1L << width);
  const int rows = min(down.length - top, 1L << height);
  const int id = get_local_id(0);
  for (int y = id >> lanes; y < rows; y += get_local_size(0) >> lanes) {
    for (int x = id & ((1 << lanes) - 1); x < columns; x += 1 << lanes) {
      out[x * across.to + y * down.to] = converted(in[x * across.from + y * down.from]) * scale;
    }
  }
}
