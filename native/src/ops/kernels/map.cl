// Stores every term. IN_BOXES, the grid's y and z are the rows and slices of a source, operand0, and of a destination,
// which is both operand2 and the output.

#define STORES
#include "terms.h"

#if IN_BOXES
typedef struct {
  long source_row, source_slice, row, slice;
} Layout;
#else
typedef struct {
  long phase;
} Layout;
#endif

kernel void map(PARAMETERS const long count, const Layout layout, global OUT* out) {
  long first = get_global_id(0) * WIDTH;
#if IN_BOXES
  const long offset = get_global_id(1) * layout.row + get_global_id(2) * layout.slice;
  operand0 += get_global_id(1) * layout.source_row + get_global_id(2) * layout.source_slice;
  operand2 += offset;
  out += offset;
#else
  if (WIDTH > 1) first -= layout.phase;
#endif
  if (first >= count) return;
  const Batch batch = batch_at(first, get_global_size(0) * WIDTH, 0, count);
  TERM terms[BATCH];
  evaluate(ARGUMENTS batch, (TERM)0, terms);
  store(out, batch, terms);
}
