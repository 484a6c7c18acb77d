#include <bit>

#include "core/box.h"
#include "core/checks.h"
#include "ops/built_in.h"
#include "ops/remap.h"

namespace tercet::detail {

void copy_box(Operation& operation, const backend::BoxView& destination, const backend::BoxView& source,
              const Dim3& extent) {
  const DeviceState& device = operation.device();
  const int shift =
      std::countr_zero(placement(destination.view) | placement(source.view) | extent[0] | destination.row_pitch |
                       source.row_pitch | destination.slice_pitch | source.slice_pitch | 16U);
  // A driver's own copy reaches little more than half of a GPU's bandwidth, but needs no kernel compiled.
  const bool is_large = extent[0] >= 512 && extent[0] * extent[1] * extent[2] >= 4 << 20;
  const bool fits_grid = extent[1] <= device.info.max_grid[1] && extent[2] <= device.info.max_grid[2];
  if (device.traits.is_host || !is_large || !fits_grid || shift < 2) {
    operation.submit([&](backend::Stream& stream) { stream.copy_box(destination, source, extent); });
    return;
  }
  const BuiltIn kernel(operation, "copy_box.cl", "copy_box", variant_of(shift), [&](CompileOptions& options) {
    options.define("WORD", word_type_name(shift)).define("WORDS", 16 >> shift);
  });
  kernel.run(operation, Grid::items(divide_up(extent[0], 16), extent[1], extent[2]), destination.view,
             destination.row_pitch >> shift, destination.slice_pitch >> shift, source.view, source.row_pitch >> shift,
             source.slice_pitch >> shift, extent[0] >> shift);
}

}  // namespace tercet::detail
