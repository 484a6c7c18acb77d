#include "bug.h"

kernel void centroids(global const int* values, global const int* labels, global int* means, int n) {
  const int cluster = get_global_id(0);
  int sum = 0, members = 0;
  for (int i = 0; i < n; ++i) {
    if (labels[i] != cluster) continue;
    sum += values[i];
    ++members;
  }
  means[cluster] = BUG(1, members > 0) ? sum / members : 0;  // fault
}
