#pragma once

#include <string_view>

#include "compile/program.h"

// Defines and template instances end up in source text, where they must not reach beyond their own place. Each
// function throws std::invalid_argument.

namespace tercet::compile {

void validate_define(std::string_view macro, std::string_view text);
void validate_instance(std::string_view kernel);
void validate_path(std::string_view what, std::string_view path);
void validate(const Request& request);

}  // namespace tercet::compile
