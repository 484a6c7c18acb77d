// Reduces an array (outer, length, inner) along its middle axis, in an order that depends on the launch shape alone.
//
// A block works on some outputs, with a power of two of lanes for each. The grid's y splits the axis among blocks.
// `finish` combines their partial results, or, for ONE_OUTPUT and given a device-wide fence, the last block does.
// One of SUMS and MULTIPLIES is set. Or else the result is the term that PREFERS (< or >) picks, or with LOCATES its
// place.

#include "terms.h"

typedef struct {
  long outputs, length, inner;
  long first_position;
  long phase;
  long tiles;  // Of one batch for each lane.
  long splits;
  int lane_shift;  // Log2 of the number of lanes.
  int step_shift;  // Log2 of the distance in the block from one lane to the next.
} Layout;

// Each kind of reduction says how to `pair` two terms, and how to `combine` two results of type Partial.

#if SUMS

#include "sums.h"

typedef Sum Partial;

static inline TERM pair(const TERM a, const TERM b) {
#if TERM_IS_INTEGER
  return (ulong)a + (ulong)b;
#else
  return a + b;
#endif
}

#define partial_of(value, place) sum_of(value)
#define combine add_sums

static inline TOTAL total(const Partial sum, const long count) {
  return AVERAGES ? sum_plus(sum, (TOTAL)0) / (TOTAL)count : sum_plus(sum, (TOTAL)0);
}

#elif MULTIPLIES

static inline TERM pair(const TERM a, const TERM b) {
#if TERM_IS_INTEGER
  return (ulong)a * (ulong)b;
#elif TERM_IS_COMPLEX
  return complex_product(a, b);
#else
  return a * b;
#endif
}

#else

static inline bool beats(const TERM a, const TERM b) { return a PREFERS b || (a != a && b == b); }
static inline TERM pair(const TERM a, const TERM b) { return b PREFERS a || b != b ? b : a; }

#endif

#if LOCATES

typedef struct {
  long place;
  TERM value;
} Partial;

static inline Partial partial_of(const TERM value, const long place) { return (Partial){place, value}; }

static inline Partial combine(const Partial a, const Partial b) {
  const bool second = beats(b.value, a.value) || (!beats(a.value, b.value) && b.place < a.place);
  return partial_of(second ? b.value : a.value, second ? b.place : a.place);
}

#elif !SUMS

typedef TERM Partial;

#define partial_of(value, place) (value)
#define combine pair
#define total(value, count) (value)

#endif

// Pairwise, so that a sum's rounding errors do not pile up.
static inline TERM fold(const TERM terms[BATCH]) {
  TERM halves[(BATCH + 1) / 2] = {terms[0]};
  UNROLLED for (int k = 0; k < BATCH / 2; ++k) halves[k] = pair(terms[k], terms[k + BATCH / 2]);
#pragma unroll
  for (int width = BATCH / 4; width > 0; width /= 2) {
    UNROLLED for (int k = 0; k < width; ++k) halves[k] = pair(halves[k], halves[k + width]);
  }
  return halves[0];
}

static inline Partial absorb(const Partial so_far, const TERM terms[BATCH], const Batch batch) {
  const TERM folded = fold(terms);
#if LOCATES
  if (!beats(folded, so_far.value)) return so_far;
  int first = 0;
  UNROLLED for (int k = BATCH - 1; k >= 0; --k) first = terms[k] == folded || terms[k] != terms[k] ? k : first;
  return partial_of(folded, place(batch, first));
#else
  return combine(so_far, partial_of(folded, 0));
#endif
}

#define EXCHANGED Partial
#include "warp.h"

typedef struct {
  uint lane;
  long output;
  long begin;  // The place of the output's first term.
} Role;

static inline Role role_in(const Layout layout) {
  const uint id = get_local_id(0);
  if (ONE_OUTPUT) return (Role){id, 0, 0};
  const uint column = layout.step_shift == 0 ? id >> layout.lane_shift : id & ((1 << layout.step_shift) - 1);
  const long output = get_group_id(0) * (get_local_size(0) >> layout.lane_shift) + column;
  const long outer = layout.inner == 1 ? output : output / layout.inner;
  return (Role){(id >> layout.step_shift) & ((1 << layout.lane_shift) - 1), output,
                output + outer * (layout.length - 1) * layout.inner};
}

static inline bool is_idle(const Role role, const Layout layout) {
  return !ONE_OUTPUT && role.output >= layout.outputs;
}

// `across_lanes` leaves the answer with lane 0. Only the first `busy` lanes have something to add.

#if IS_HOST

#define across_lanes(own, layout, role, busy, shared) (own)

#elif ONE_OUTPUT && defined(HAS_SHUFFLES)

// A small array's whole time is latency, and this is the shortest chain.
static inline Partial across_warp(Partial own) {
  UNROLLED for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2) {
    own = combine(own, from_lane(own, get_local_id(0) + distance, 0));
  }
  return own;
}

static inline Partial across_lanes(Partial own, const Layout layout, const Role role, const long busy,
                                   local Partial* shared) {
  own = across_warp(own);
  if (busy <= WARP_SIZE) return own;
  if (role.lane % WARP_SIZE == 0) shared[role.lane / WARP_SIZE] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (role.lane >= WARP_SIZE) return own;
  own = partial_of(NEUTRAL, 0);
  if (role.lane < get_local_size(0) / WARP_SIZE) own = shared[role.lane];
  return across_warp(own);
}

#else

static inline Partial across_lanes(Partial own, const Layout layout, const Role role, const long busy,
                                   local Partial* shared) {
  const uint id = get_local_id(0);
  for (uint width = 1 << layout.lane_shift >> 1; width > 0; width /= 2) {
    if (width >= busy) continue;
    const uint distance = width << layout.step_shift;
#ifdef HAS_SHUFFLES
    if (distance < WARP_SIZE) {
      own = combine(own, from_lane(own, id + distance, shared));
      continue;
    }
#endif
    if (role.lane >= width && role.lane < 2 * width) shared[id] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (role.lane < width) own = combine(own, shared[id + distance]);
  }
  return own;
}

#endif

static inline void write_result(const Partial result, const Layout layout, const Role role, global OUT* out) {
  if (role.lane != 0 || is_idle(role, layout)) return;
#if LOCATES
  const long distance = result.place - role.begin;
  out[role.output] = (WIDTH > 1 ? distance : distance / layout.inner) + layout.first_position;
#else
  const TOTAL value = total(result, layout.length);
  out[role.output] = TO_OUT(value);
#endif
}

static inline void combine_splits(const Layout layout, const Role role, global Partial* partials, global OUT* out,
                                  local Partial* shared) {
  Partial result = partial_of(NEUTRAL, role.begin);
  for (long split = role.lane; split < layout.splits && !is_idle(role, layout); split += 1 << layout.lane_shift) {
    result = combine(result, partials[split * layout.outputs + role.output]);
  }
  write_result(across_lanes(result, layout, role, layout.splits, shared), layout, role, out);
}

#if IS_HOST
#define DECLARE_SHARED local Partial* const shared = 0
#else
#define DECLARE_SHARED local Partial shared[MAX_THREADS]
#endif

// `arrived` is 0 before and after.
ALONE_ON_HOST kernel void reduce(PARAMETERS const Layout layout, global Partial* partials, global uint* arrived,
                                 global OUT* out) {
  DECLARE_SHARED;
  const Role role = role_in(layout);
  const long inner = WIDTH > 1 ? 1 : layout.inner;
  const long step = WIDTH * inner << layout.lane_shift;
  const long first = role.begin - (IS_HOST ? 0 : (layout.phase + role.begin) & (WIDTH - 1)) + role.lane * WIDTH * inner;
  const long end = role.begin + (layout.length - 1) * inner + 1;

  // If every term is neutral, the first is the answer.
  Partial result = partial_of(NEUTRAL, role.begin);
  if (!is_idle(role, layout)) {
    FOR_EACH_TILE(tile, layout.tiles, (long)get_group_id(1), layout.splits) {
      const Batch batch = batch_at(first + tile * PACKS * step, step, role.begin, end);
      TERM terms[BATCH];
      evaluate(ARGUMENTS batch, NEUTRAL, terms);
      result = absorb(result, terms, batch);
    }
  }
  result = across_lanes(result, layout, role, 1 << layout.lane_shift, shared);
  if (layout.splits == 1) {
    write_result(result, layout, role, out);
    return;
  }
  if (role.lane == 0 && !is_idle(role, layout)) partials[get_group_id(1) * layout.outputs + role.output] = result;

#if ONE_OUTPUT && defined(HAS_DEVICE_FENCE)
  local bool is_last;
  if (get_local_id(0) == 0) {
    device_fence();
    is_last = atomic_inc(arrived) == layout.splits - 1;
    if (is_last) device_fence(), *arrived = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (is_last) combine_splits(layout, role, partials, out, shared);
#endif
}

ALONE_ON_HOST kernel void finish(const Layout layout, global Partial* partials, global OUT* out) {
  DECLARE_SHARED;
  combine_splits(layout, role_in(layout), partials, out, shared);
}
