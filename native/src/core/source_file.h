#pragma once

#include <string>
#include <string_view>

#include "compile/program.h"

namespace tercet::detail {

/// By the extension, in either case.
compile::Language language_of(const std::string& name);

std::string read_source(const std::string& path);

compile::Request make_request(compile::Language language, const std::string& name, std::string_view source,
                              const CompileOptions& options);

}  // namespace tercet::detail
