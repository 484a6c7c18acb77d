#pragma once

#include <string>

#include "files/source.h"
#include "tercet/element.h"
#include "tercet/shape.h"

// The header of NumPy's .npy format, versions 1.0 to 3.0.

namespace tercet::files {

/// An .npz file holds each array as an entry with its name and this.
constexpr std::string_view npy_suffix = ".npy";

struct ArrayHeader {
  Element element;
  Shape shape;
  bool is_big_endian = false;
  bool is_column_major = false;
};

/// Leaves the source at the first element, having checked that it holds them all.
ArrayHeader read_npy_header(Source& source);

/// For a little-endian, row-major array of numbers.
std::string npy_header(const Element& element, const Shape& shape);

}  // namespace tercet::files
