#include "bug.h"

int digit(char letter) {
  switch (letter) {
    case '+': return 62;
    case '/': return 63;
    default: break;
  }
  if (letter >= 'a') return letter - 'a' + 26;
  return letter >= 'A' ? letter - 'A' : letter - '0' + BUG(62, 52);
}

kernel void base64(global const char* text, global uchar* bytes) {
  const size_t i = get_global_id(0);
  int word = 0;
  for (int k = 0; k < 4; ++k) {
    const int bits = digit(text[4 * i + k]);
    assert(bits < 64);  // fault
    word = word << 6 | bits;
  }
  vstore3((uchar3)(word >> 16, word >> 8, word), i, bytes);
}
