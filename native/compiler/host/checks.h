#pragma once

#include "host/tables.h"

namespace tercet::compiler::host {

/// What must come before structs and arrays are split into registers, which silently drops a constant index that is out
/// of bounds, and turns the copy of a struct into loads of its padding.
void check_before_splitting(Function& function, Tables& tables, bool finds_races);

/// Puts a check before each use of memory and, to find races, reports the use to the emulator.
void check_accesses(Function& function, Tables& tables, bool finds_races);

/// Removes the checks that cannot fail.
void drop_proven_checks(Function& function);

}  // namespace tercet::compiler::host
