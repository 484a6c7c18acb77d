// Prefix sums, INCLUSIVE or not. A block takes a span of tiles, and needs the sum of all that lies before it. Either a
// first pass has left each span's sum in `earlier`, or the block LOOKS_BACK at what other blocks publish there.

#define STORES
#define TOTAL TERM
#include "terms.h"

#include "sums.h"

#if IS_HOST

ALONE_ON_HOST kernel void scan(PARAMETERS const long count, const long phase, const long tiles, global TERM* earlier,
                               global OUT* out) {
  const long block = get_group_id(0);
  Sum before = sum_of((TERM)0);
  for (long i = 0; i < block; ++i) before = add_sums(before, sum_of(earlier[i]));
  for (long tile = block * tiles; tile < (block + 1) * tiles && tile * BATCH < count; ++tile) {
    const Batch batch = batch_at(tile * BATCH, 0, 0, count);
    TERM terms[BATCH];
    evaluate(ARGUMENTS batch, (TERM)0, terms);
    TERM run = (TERM)0;
    for (int k = 0; k < BATCH; ++k) {
      const TERM through = run + terms[k];
      terms[k] = sum_plus(before, INCLUSIVE ? through : run);
      run = through;
    }
    store(out, batch, terms);
    before = add_sums(before, sum_of(run));
  }
}

#else

#define EXCHANGED TERM
#include "warp.h"

#define LANE ((uint)get_local_id(0) % WARP_SIZE)
#define WARP ((uint)get_local_id(0) / WARP_SIZE)

static inline TERM through_lane(TERM value, local TERM* shared) {
  UNROLLED for (uint distance = 1; distance < WARP_SIZE; distance *= 2) {
    const TERM other = from_lane(value, LANE - distance, shared);
    if (LANE >= distance) value += other;
  }
  return value;
}

static inline TERM across_warp(const TERM value, local TERM* shared) {
  return from_lane(through_lane(value, shared), WARP_SIZE - 1, shared);
}

// Turns the terms into prefix sums within the warp's part of the tile, and returns that part's sum.
static inline TERM scan_warp(TERM terms[BATCH], local TERM* shared) {
  TERM before = (TERM)0;
  UNROLLED for (int p = 0; p < PACKS; ++p) {
    TERM own = terms[p * WIDTH];
    UNROLLED for (int k = 1; k < WIDTH; ++k) own += terms[p * WIDTH + k];
    const TERM through = through_lane(own, shared);
    const TERM previous = TERM_IS_INTEGER ? through - own : from_lane(through, LANE - 1, shared);
    TERM run = LANE == 0 ? before : before + previous;
    UNROLLED for (int k = 0; k < WIDTH; ++k) {
      const TERM next = run + terms[p * WIDTH + k];
      terms[p * WIDTH + k] = INCLUSIVE ? next : run;
      run = next;
    }
    before += from_lane(through, WARP_SIZE - 1, shared);
  }
  return before;
}

#if LOOKS_BACK

// Merrill and Garland's decoupled look-back. Each word of a block's state holds 32 bits of a sum and what it is the sum
// of, so a reader needs no fence. Like CUB, it counts on blocks starting in order.
enum { NOT_YET, OWN_TILE, ALL_SO_FAR };
#define STATE_WORDS ((int)sizeof(TERM) / 4)

static inline void publish(volatile global ulong* states, const uint kind, const ulong sum) {
  if (LANE < STATE_WORDS) states[get_group_id(0) * STATE_WORDS + LANE] = upsample(kind, (uint)(sum >> 32 * LANE));
}

// For one warp, which reads 32 states at a time.
static inline TERM look_back(volatile global ulong* states, const TERM own) {
  const long block = get_group_id(0);
  if (block > 0) publish(states, OWN_TILE, own);
  TERM before = 0;
  uint complete = 0;
  for (long other = block - 1 - LANE; complete == 0; other -= WARP_SIZE) {
    ulong low = upsample((uint)ALL_SO_FAR, 0U);
    ulong high = low;
    do {
      if (other >= 0) low = states[other * STATE_WORDS], high = STATE_WORDS == 1 ? low : states[other * 2 + 1];
    } while (ballot(low >> 32 == NOT_YET || low >> 32 != high >> 32) != 0);
    complete = ballot(low >> 32 == ALL_SO_FAR);
    const bool counts = (complete & ((1U << LANE) - 1)) == 0;
    before += across_warp(counts ? (TERM)upsample((uint)high, (uint)low) : 0, 0);
  }
  if (block + 1 < get_num_groups(0)) publish(states, ALL_SO_FAR, before + own);
  return before;
}

#endif

kernel void scan(PARAMETERS const long count, const long phase, const long tiles, global TERM* earlier,
                 global OUT* out) {
  local TERM shared[MAX_THREADS];
  local TERM of_warps[MAX_THREADS / WARP_SIZE + 1];
  const long block = get_group_id(0);
  const uint warps = get_local_size(0) / WARP_SIZE;

  Sum before = sum_of((TERM)0);
#if !LOOKS_BACK
  for (long i = LANE; i < block; i += WARP_SIZE) before = add_sums(before, sum_of(earlier[i]));
  before = sum_of(across_warp(sum_plus(before, (TERM)0), shared));
#endif

  for (long i = 0; i < (LOOKS_BACK ? 1 : tiles); ++i) {
    const long first = ((block * tiles + i) * warps + WARP) * WARP_SIZE * BATCH + LANE * WIDTH - phase;
    const Batch batch = batch_at(first, WARP_SIZE * WIDTH, 0, count);
    TERM terms[BATCH];
    evaluate(ARGUMENTS batch, (TERM)0, terms);
    const TERM of_warp = scan_warp(terms, shared);
    if (i > 0) barrier(CLK_LOCAL_MEM_FENCE);
    if (LANE == 0) of_warps[WARP] = of_warp;
    barrier(CLK_LOCAL_MEM_FENCE);

    const TERM through = through_lane(LANE < warps ? of_warps[LANE] : (TERM)0, shared);
    const TERM of_tile = from_lane(through, warps - 1, shared);
    const TERM previous = from_lane(through, WARP - 1, shared);
#if LOOKS_BACK
    if (WARP == 0) {
      before = look_back((volatile global ulong*)earlier, of_tile);
      if (LANE == 0) of_warps[warps] = before;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    before = of_warps[warps];
#endif
    const TERM offset = sum_plus(before, WARP == 0 ? (TERM)0 : previous);
    UNROLLED for (int k = 0; k < BATCH; ++k) terms[k] += offset;
    store(out, batch, terms);
    before = add_sums(before, sum_of(of_tile));
  }
}

#endif
