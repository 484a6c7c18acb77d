#include "bug.h"

kernel void median(global const int* in, global int* out) {
  const int i = get_global_id(0);
  int window[9];
  for (int count = 0; count < 9; ++count) {
    const int value = in[i + count];
    int place = count;
    for (; BUG(place >= 0, place > 0) && window[place - 1] > value; --place) window[place] = window[place - 1];  // fault
    window[place] = value;
  }
  out[i] = window[4];
}
