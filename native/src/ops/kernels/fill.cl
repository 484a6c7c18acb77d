// Writes one pattern of WORDS words at every `stride` words. WORD is the widest type that the alignment allows.

typedef struct {
  WORD words[WORDS];
} Pattern;

kernel void fill(global WORD* out, long stride, Pattern pattern) {
  const ulong i = get_global_id(0);
  WORD word = pattern.words[0];
  // A variable index would put the pattern in slow private memory.
#pragma unroll
  for (int k = 1; k < WORDS; ++k) {
    if (i % WORDS == k) word = pattern.words[k];
  }
  out[i / WORDS * stride + i % WORDS] = word;
}
