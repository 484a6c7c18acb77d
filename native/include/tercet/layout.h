#pragma once

#include <cstdint>
#include <vector>

#include "tercet/buffer.h"

// Operations that move elements about, as NumPy's functions of the same names do. They take any element type.
//
// The output holds the input's type. It has the result's shape, or is flat and at least as long. It may be the input,
// or overlap it. An axis below zero counts from the last, and a list with one entry per axis may leave out the first
// axes, which are then a batch.

namespace tercet {

/// What lies beyond the ends of the row `1 2 3`.
enum class PadMode : std::uint8_t {
  constant,   ///< `0 0 | 1 2 3 | 0 0`, or the values given.
  edge,       ///< `1 1 | 1 2 3 | 3 3`
  reflect,    ///< `3 2 | 1 2 3 | 2 1`
  symmetric,  ///< `2 1 | 1 2 3 | 3 2`
  wrap,       ///< `2 3 | 1 2 3 | 1 2`
};

/// What to add to one axis. The values are for `PadMode::constant`; in a corner, the later axis has its way.
struct Padding {
  std::int64_t before = 0;
  std::int64_t after = 0;
  double value_before = 0;
  double value_after = 0;
};

/// Moves the zero frequency to the middle of these axes, or of all if none is given.
TERCET_API void fft_shift(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes = {},
                          const Stream& stream = {});

/// Undoes `fft_shift`, from which it differs on odd lengths.
TERCET_API void ifft_shift(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes = {},
                           const Stream& stream = {});

/// Moves elements towards the end of each axis by its shift; those that pass the end come round to the start.
TERCET_API void roll(const AnyBuffer& input, const AnyBuffer& output, const std::vector<std::int64_t>& shifts,
                     const Stream& stream = {});

/// Rolls one axis, leaving the elements before index `first` where they are.
TERCET_API void roll_axis(const AnyBuffer& input, const AnyBuffer& output, int axis, std::int64_t shift,
                          std::int64_t first = 0, const Stream& stream = {});

/// The output's axis `i` is the input's `axes[i]`. With none given, the axes are reversed.
TERCET_API void transpose(const AnyBuffer& input, const AnyBuffer& output, const std::vector<int>& axes = {},
                          const Stream& stream = {});

TERCET_API void pad(const AnyBuffer& input, const AnyBuffer& output, const std::vector<Padding>& padding,
                    PadMode mode = PadMode::constant, const Stream& stream = {});

/// Pads, crops or reorders by index maps: `output[y, x] = input[maps[0][y], maps[1][x]]`, with one to three maps. An
/// index outside its axis gives zero.
TERCET_API void gather(const AnyBuffer& input, const std::vector<Buffer<std::int32_t>>& maps, const AnyBuffer& output,
                       const Stream& stream = {});

/// The median of a window of `rows` by `columns`, each 1 to 255, over the last two axes of real numbers. An even
/// window reaches further back than forward and gives the upper median, as in SciPy. NaN sorts last.
TERCET_API void median_filter(const AnyBuffer& input, const AnyBuffer& output, int rows, int columns,
                              PadMode border = PadMode::symmetric, const Stream& stream = {});

}  // namespace tercet
