#include "bug.h"

kernel void lower_bound(global const int* sorted, int n, global int* keys) {
  const int key = keys[get_global_id(0)];
  int low = 0, high = n;
  while (low < high) {  // fault
    const int middle = (low + high) / 2;
    if (sorted[middle] < key) {
      low = BUG(middle, middle + 1);
    } else {
      high = middle;
    }
  }
  keys[get_global_id(0)] = low;
}
