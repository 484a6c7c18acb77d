#pragma once

#include <clang/Lex/Token.h>

#include <string>

namespace tercet::compiler {

/// An error that names the feature, if the token in device code shows one that only NVIDIA's tools have.
std::string explain_unsupported(const clang::Token& token);

}  // namespace tercet::compiler
