#pragma once

#include "unit.h"

namespace tercet::compiler {

/// The source for an OpenCL driver, with each kernel in the form that Target::opencl states.
std::string rewrite_for_driver(const Unit& unit, const compile::Request& request, const compile::Program& program);

}  // namespace tercet::compiler
