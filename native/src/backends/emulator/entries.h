#pragma once

#include <string>

namespace tercet::emulator {

/// A function that generated code may call: one of abi.h's, or one that the code generator falls back on for an
/// instruction that the processor lacks. Null if there is none.
const void* find_entry(const std::string& name);

}  // namespace tercet::emulator
