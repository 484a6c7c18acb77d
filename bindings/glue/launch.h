#pragma once

#include <cstdint>
#include <span>

#include "tercet/image_kernel.h"
#include "tercet/kernel.h"

namespace tercet::glue {

#ifndef SWIG
/// Those of a launch's message. They last until this thread's next call.
std::span<const KernelArg> read_arguments(std::span<const std::int64_t> message);
#endif

/// Launches a kernel from one array, so that a launch is one crossing. The array holds the grid, then each argument:
///
///     grid:      size x, y, z;  block x, y, z;  flags (1: counts blocks, 2: has a block);  shared bytes
///     argument:  kind | name's length << 8;  size;  the name in UTF-8;  the value
///
/// A name and a struct are padded to whole words. Any other value is one word: a buffer is an `AnyBuffer`'s address.
void launch(const Kernel& kernel, const Stream& stream, std::span<const std::int64_t> message);

#ifndef SWIG
void launch_image_kernel(const ImageKernel& kernel, const Stream& stream, std::span<const std::int64_t> message);
#endif

}  // namespace tercet::glue
