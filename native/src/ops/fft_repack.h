#pragma once

#include <span>

#include "ops/built_in.h"

namespace tercet::detail {

/// An array whose element (i, j, ...) is at i strides[0] + j strides[1] + ... of a view.
struct Strided {
  backend::View view;
  ElementType type;
  std::vector<std::int64_t> strides;
};

/// Copies and scales real or complex numbers of one precision; a real destination gets the real parts. The two arrays
/// are the same, or do not overlap.
void repack(Operation& operation, const Strided& source, const Strided& destination,
            std::span<const std::int64_t> lengths, double scale = 1);

/// A kernel of spectrum.cl, in the precision of `type`.
BuiltIn spectrum_kernel(const Operation& operation, std::string_view name, ElementType type);

}  // namespace tercet::detail
