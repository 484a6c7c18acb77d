#pragma once

#include <string>
#include <vector>

#include "compile/program.h"

namespace tercet::compiler {

/// Holds `define_directives`. It follows the built-in headers, which a macro such as T or x would spoil.
constexpr const char* defines_file = "<defines>";
std::string define_directives(const CompileOptions& options);

/// The options of Clang's front end. Both languages are read as for an NVIDIA GPU, whatever the target.
std::vector<std::string> clang_flags(const compile::Request& request);

/// The newest GPU, such as "sm_80", that both LLVM and the device know; for other targets, the one that is emulated.
std::string ptx_processor(const compile::Request& request);
constexpr const char* ptx_version = "+ptx78";

/// __TERCET_CUDA__, or one of its kin.
std::string target_macro(compile::Target target);

}  // namespace tercet::compiler
