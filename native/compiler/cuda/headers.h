#pragma once

#include <optional>
#include <string_view>

// The CUDA headers inside tercetc. headers/cuda/prelude holds what NVRTC has built in, toolkit/ what NVRTC takes from
// NVIDIA's headers, and portable/ what both compilers take from us.

namespace tercet::compiler {

/// Every source starts with it.
constexpr std::string_view common_header = "tercet/common.h";
/// It stands in for a header that is missing, and so is taken for host code's.
constexpr std::string_view host_header = "tercet/integers.h";

/// Defined for Clang, and not for NVRTC.
constexpr const char* front_end_macro = "__TERCET_FRONT_END__";

/// The embedded file that serves a path below the built-in folder. One file serves many standard names.
std::string_view resolve_alias(std::string_view path);

/// The name by which both compilers include a path, if it is a portable header's.
std::optional<std::string_view> portable_name(std::string_view path);

}  // namespace tercet::compiler
