#pragma once

#include "unit.h"

namespace tercet::compiler {

/// The source for an OpenCL driver, with each kernel in the form that Target::opencl states. Changes each
/// `symbol` to the kernel's name there.
std::string rewrite_for_driver(const Unit& unit, const compile::Request& request, compile::Program& program);

}  // namespace tercet::compiler
