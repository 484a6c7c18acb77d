// IAMAX and IAMIN. Each element gets an unsigned key that orders it, and the search is for the first largest key.
// REAL is float or double and KEY the unsigned type of its size; PARTS is 2 for complex numbers; SMALLEST is 0 or 1.

#include "target.h"

#define MAX_THREADS 512
#define SIGN_BIT ((KEY)1 << (8 * sizeof(KEY) - 1))
#define BITS(value) JOIN(as_, KEY)(value)

typedef struct {
  ulong key;  // 0 for no element.
  ulong index;
} Best;

static inline KEY key_of(const REAL re, const REAL im) {
  const KEY infinity = BITS((REAL)INFINITY);
  const KEY magnitude = BITS(PARTS == 2 ? fabs(re) + fabs(im) : re) & ~SIGN_BIT;
  if (magnitude > infinity) return infinity + 2;  // NaN
  return SMALLEST ? infinity - magnitude + 1 : magnitude + 1;
}

static inline KEY key_at(global const REAL* x, const long i) { return key_of(x[i * PARTS], x[i * PARTS + PARTS - 1]); }

static inline Best better(const Best a, const Best b) {
  return b.key > a.key || (b.key == a.key && b.index < a.index) ? b : a;
}

#if IS_HOST

#define ONE_ITEM_ON_HOST __attribute__((reqd_work_group_size(1, 1, 1)))

// A core takes one long run. It finds each part's largest key with vector instructions, and seldom needs its place.
static inline Best search_alone(global const REAL* x, const long count, const long stride, const long head) {
  const long run = (count + get_global_size(0) - 1) / get_global_size(0);
  const long end = min(count, run * ((long)get_global_id(0) + 1));
  Best best = {0, 0};
  for (long start = run * get_global_id(0); start < end; start += 1024) {
    const long stop = min(start + 1024, end);
    KEY largest = 0;
    if (stride == 1) {
      for (long i = start; i < stop; ++i) largest = max(largest, key_at(x, i));
    } else {
      for (long i = start; i < stop; ++i) largest = max(largest, key_at(x, i * stride));
    }
    if (largest <= best.key) continue;
    best.key = largest;
    for (best.index = start; best.index < stop - 1 && key_at(x, best.index * stride) != largest;) ++best.index;
  }
  return best;
}

static inline Best best_in_block(const Best best, local Best* shared) { return best; }

#else

#define ONE_ITEM_ON_HOST
#define PACK_REALS (16 / (int)sizeof(REAL))
#define PACK_ELEMENTS (PACK_REALS / PARTS)
#define PACKS_AT_ONCE 4

typedef union {
  uint4 bits;
  REAL reals[PACK_REALS];
} Pack;

// The first `head` elements are read one by one, and the aligned rest 16 bytes at a time.
static inline Best search_alone(global const REAL* x, const long count, const long stride, const long head) {
  const long threads = get_global_size(0);
  const long packs = (count - head) / PACK_ELEMENTS;
  global const uint4* aligned = (global const uint4*)(x + (packs > 0 ? head * PARTS : 0));
  KEY largest = 0;
  long place = 0;
#define CONSIDER(key, index) \
  if ((key) > largest) largest = (key), place = (index)

#pragma unroll 4
  for (long i = get_global_id(0); i < head; i += threads) {
    const KEY key = key_at(x, i * stride);
    CONSIDER(key, i);
  }
  for (long first = get_global_id(0); first < packs; first += PACKS_AT_ONCE * threads) {
    Pack pack[PACKS_AT_ONCE];
    // Past the end a pack is read again, which cannot beat itself.
#pragma unroll
    for (int p = 0; p < PACKS_AT_ONCE; ++p) pack[p].bits = aligned[first + p * threads < packs ? first + p * threads : first];
    const KEY before = largest;
    int winner = 0;
#pragma unroll
    for (int k = 0; k < PACKS_AT_ONCE * PACK_ELEMENTS; ++k) {
      const int at = k % PACK_ELEMENTS * PARTS;
      const KEY key = key_of(pack[k / PACK_ELEMENTS].reals[at], pack[k / PACK_ELEMENTS].reals[at + PARTS - 1]);
      if (key > largest) largest = key, winner = k;
    }
    if (largest != before) place = head + (first + winner / PACK_ELEMENTS * threads) * PACK_ELEMENTS + winner % PACK_ELEMENTS;
  }
  const long tail = head + packs * PACK_ELEMENTS + get_global_id(0);
  if (tail < count) {
    const KEY key = key_at(x, tail);
    CONSIDER(key, tail);
  }
  return (Best){largest, place};
}

#ifdef HAS_SHUFFLES

static inline Best best_in_warp(Best best) {
#pragma unroll
  for (int lanes = WARP_SIZE / 2; lanes > 0; lanes /= 2) {
    best = better(best, (Best){JOIN(shuffle_down_, KEY)(best.key, lanes), shuffle_down_ulong(best.index, lanes)});
  }
  return best;
}

// The answer is the first work-item's. A block is whole warps.
static inline Best best_in_block(Best best, local Best* shared) {
  const uint id = get_local_id(0);
  best = best_in_warp(best);
  if (id % WARP_SIZE == 0) shared[id / WARP_SIZE] = best;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id >= WARP_SIZE) return best;
  return best_in_warp(id < get_local_size(0) / WARP_SIZE ? shared[id] : (Best){0, 0});
}

#else

// The answer is the first work-item's. A block's size is a power of two.
static inline Best best_in_block(Best best, local Best* shared) {
  const uint id = get_local_id(0);
  for (uint width = get_local_size(0) / 2; width > 0; width /= 2) {
    if (id >= width && id < 2 * width) shared[id] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < width) best = better(best, shared[id + width]);
  }
  return best;
}

#endif
#endif

static inline void combine(volatile global Best* partials, const long blocks, global long* result, local Best* shared) {
  Best best = {0, 0};
  for (long i = get_local_id(0); i < blocks; i += get_local_size(0)) {
    best = better(best, (Best){partials[i].key, partials[i].index});
  }
  best = best_in_block(best, shared);
  if (get_local_id(0) == 0) *result = best.index + 1;
}

// With several blocks and no device-wide fence, `finish` must follow. `arrived` is 0 before and after.
ONE_ITEM_ON_HOST kernel void search(global const REAL* x, long count, long stride, long head, global Best* partials,
                   global uint* arrived, global long* result) {
  local Best shared[MAX_THREADS];
  const Best best = best_in_block(search_alone(x, count, stride, head), shared);
  if (get_num_groups(0) == 1) {
    if (get_local_id(0) == 0) *result = best.index + 1;
    return;
  }
  if (get_local_id(0) == 0) partials[get_group_id(0)] = best;
#ifdef HAS_DEVICE_FENCE
  local bool is_last;
  if (get_local_id(0) == 0) {
    device_fence();
    is_last = atomic_inc(arrived) == get_num_groups(0) - 1;
    if (is_last) device_fence(), *arrived = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (is_last) combine(partials, get_num_groups(0), result, shared);
#endif
}

ONE_ITEM_ON_HOST kernel void finish(global Best* partials, long blocks, global long* result) {
  local Best shared[MAX_THREADS];
  combine(partials, blocks, result, shared);
}
