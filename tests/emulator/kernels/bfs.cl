#include "bug.h"

// One level. Several nodes may give a neighbour the same distance at once.
kernel void bfs(global const int* edges, global const int* distances, global int* next, global int* changed, int level) {
  const int node = get_global_id(0);
  if (distances[node] != level) return;
  for (int k = 0; k < 3; ++k) {
    const int neighbour = edges[3 * node + k];
    if (distances[neighbour] >= 0) continue;
    next[neighbour] = level + 1;
    *changed = BUG(node + 1, 1);  // fault, other
  }
}
