#pragma once

#include "host/common.h"

// An optimiser may do anything with undefined behaviour, such as remove the check that guards it. These leave it none.

namespace tercet::compiler::host {

/// Gives shifts, divisions and conversions the results that a GPU gives, and makes `unreachable` a fault.
void define_operations(Function& function, bool checks_division);

/// Gives the saturating conversions from floating point their quickest form, once it is known which are vectors.
void expand_conversions(Function& function);

/// Drops every promise that the source made, and puts zero in place of every undefined value.
void drop_assumptions(Function& function);

/// Zeroes private arrays, so that an index read from one has a single value.
void clear_arrays(Function& function);

}  // namespace tercet::compiler::host
