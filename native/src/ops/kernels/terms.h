// How the generic kernels read: a term is an expression's value at one place, and a work-item takes a batch of them.
//
// OPERANDS(BUFFER, NUMBER) lists the operands, each with its name, its type and the type of a pack of WIDTH elements.
// STATEMENTS and RESULT compute a TERM from them. Results are of type OUT, in packs of type OUT_WORD.
// A GPU moves a pack with one instruction, and has all PACKS of a batch in flight. A processor vectorises the loops.

#include "numbers.h"

#define BATCH (WIDTH * PACKS)

#if IS_HOST
#define UNROLLED
#else
#define UNROLLED _Pragma("unroll")
#endif

// The loops of a work-item that has a long batch are the ones to vectorise, rather than the loop over work-items.
#if IS_HOST && WIDTH > 1
#define ALONE_ON_HOST __attribute__((reqd_work_group_size(1, 1, 1)))
#else
#define ALONE_ON_HOST
#endif

// The tiles of one among several blocks. A core wants them in one run, and a GPU in turn.
#if IS_HOST
#define FOR_EACH_TILE(tile, tiles, block, blocks) \
  for (long tile = (tiles) * (block) / (blocks), stop = (tiles) * ((block) + 1) / (blocks); tile < stop; ++tile)
#else
#define FOR_EACH_TILE(tile, tiles, block, blocks) for (long tile = (block); tile < (tiles); tile += (blocks))
#endif

#define NOTHING(name, T, WORD)
#define POINTER(name, T, WORD) global const T *name,
#define VALUE(name, T, WORD) const T name,
#define NAME(name, T, WORD) name,
#define PARAMETERS OPERANDS(POINTER, VALUE)
#define ARGUMENTS OPERANDS(NAME, NAME)

static inline TERM term(OPERANDS(VALUE, VALUE) const long index) {
  STATEMENTS
  return RESULT;
}

typedef struct {
  long first;
  long step;  // From one pack to the next.
  int from;
  int to;  // The terms before `from`, and those from `to` on, lie outside the array.
} Batch;

static inline long place(const Batch batch, const int k) {
  return batch.first + (PACKS == 1 ? k : k / WIDTH * batch.step + k % WIDTH);
}

// `first` is less than a pack before `begin`.
static inline Batch batch_at(const long first, const long step, const long begin, const long end) {
  Batch batch = {first, step, 0, BATCH};
  if ((WIDTH == 1 || first >= begin) && place(batch, BATCH - 1) < end) return batch;
  if (WIDTH > 1) batch.from = max(begin - first, 0L);
  batch.to = 0;
  UNROLLED for (int p = 0; p < PACKS; ++p) batch.to += clamp(end - place(batch, p * WIDTH), 0L, (long)WIDTH);
  return batch;
}

static inline bool has(const Batch batch, const int k) { return (k >= WIDTH || k >= batch.from) && k < batch.to; }
static inline bool is_whole(const Batch batch) { return batch.to - batch.from == BATCH; }

#if IS_HOST

#define ELEMENT(name, T, WORD) name[place(batch, k)],

static inline void evaluate(PARAMETERS const Batch batch, const TERM missing, TERM terms[BATCH]) {
  if (is_whole(batch)) {
    for (int k = 0; k < BATCH; ++k) terms[k] = term(OPERANDS(ELEMENT, NAME) place(batch, k));
  } else {
    for (int k = 0; k < BATCH; ++k) terms[k] = has(batch, k) ? term(OPERANDS(ELEMENT, NAME) place(batch, k)) : missing;
  }
}

#else

#define PACK(T, WORD) \
  union {             \
    WORD word;        \
    T values[WIDTH];  \
  }
#define DECLARE(name, T, WORD) PACK(T, WORD) name##_packs[PACKS];
#define ELEMENT(name, T, WORD) name##_packs[k / WIDTH].values[k % WIDTH],
#define LOAD_PACK(name, T, WORD) name##_packs[p].word = *(global const WORD*)(name + place(batch, p * WIDTH));
#define LOAD_ONE(name, T, WORD) \
  name##_packs[k / WIDTH].values[k % WIDTH] = has(batch, k) ? name[place(batch, k)] : (T)0;

static inline void evaluate(PARAMETERS const Batch batch, const TERM missing, TERM terms[BATCH]) {
  OPERANDS(DECLARE, NOTHING)
  if (is_whole(batch)) {
    UNROLLED for (int p = 0; p < PACKS; ++p) { OPERANDS(LOAD_PACK, NOTHING) }
  } else {
    UNROLLED for (int k = 0; k < BATCH; ++k) { OPERANDS(LOAD_ONE, NOTHING) }
  }
  UNROLLED for (int k = 0; k < BATCH; ++k) terms[k] = term(OPERANDS(ELEMENT, NAME) place(batch, k));
  if (is_whole(batch)) return;
  UNROLLED for (int k = 0; k < BATCH; ++k) terms[k] = has(batch, k) ? terms[k] : missing;
}

#endif

#ifdef STORES

static inline void store(global OUT* out, const Batch batch, const TERM terms[BATCH]) {
  if (!is_whole(batch)) {
    UNROLLED for (int k = 0; k < BATCH; ++k) {
      if (has(batch, k)) out[place(batch, k)] = terms[k];
    }
    return;
  }
#if IS_HOST
  for (int k = 0; k < BATCH; ++k) out[place(batch, k)] = terms[k];
#else
  UNROLLED for (int p = 0; p < PACKS; ++p) {
    PACK(OUT, OUT_WORD) pack;
    UNROLLED for (int k = 0; k < WIDTH; ++k) pack.values[k] = terms[p * WIDTH + k];
    *(global OUT_WORD*)(out + place(batch, p * WIDTH)) = pack.word;
  }
#endif
}

#endif
