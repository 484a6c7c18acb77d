// Exchanges of a value of type EXCHANGED among 32 neighbouring work-items, all of which take part.

#define WARP_SIZE 32
#define MAX_THREADS 512

#ifdef HAS_SHUFFLES

static inline EXCHANGED from_lane(const EXCHANGED own, const uint lane, local EXCHANGED* unused) {
  union {
    EXCHANGED value;
    uint words[sizeof(EXCHANGED) / 4];
  } parts = {own};
  UNROLLED for (int i = 0; i < sizeof(EXCHANGED) / 4; ++i) parts.words[i] = shuffle_word(parts.words[i], lane);
  return parts.value;
}

#else

// Here the whole block takes part, and `shared` has room for it.
static inline EXCHANGED from_lane(const EXCHANGED own, const uint lane, local EXCHANGED* shared) {
  barrier(CLK_LOCAL_MEM_FENCE);
  shared[get_local_id(0)] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  return shared[get_local_id(0) / WARP_SIZE * WARP_SIZE + lane % WARP_SIZE];
}

#endif
