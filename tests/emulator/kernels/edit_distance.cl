#include "bug.h"

#define LENGTH 48

// One block compares two strings, an antidiagonal at a time.
kernel void edit_distance(global const char* firsts, global const char* seconds, global int* distances) {
  local int table[LENGTH + 1][LENGTH + 1];
  const int row = get_local_id(0) + 1, start = get_group_id(0) * LENGTH;
  table[row][0] = table[0][row] = row;
  BUG(, if (row == 1) table[0][0] = 0);
  for (int diagonal = 2; diagonal <= 2 * LENGTH; ++diagonal) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const int column = diagonal - row;
    if (column < 1 || column > LENGTH) continue;
    const int swap = table[row - 1][column - 1] + (firsts[start + row - 1] != seconds[start + column - 1]);  // fault
    table[row][column] = min(swap, min(table[row - 1][column], table[row][column - 1]) + 1);
  }
  if (row == LENGTH) distances[get_group_id(0)] = table[LENGTH][LENGTH];
}
