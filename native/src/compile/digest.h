#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tercet::compile {

constexpr std::size_t digest_length = 32;

/// A 128-bit hash in hexadecimal. It tells changes and damage, and is no defence against forgery.
std::string digest(std::string_view bytes);

}  // namespace tercet::compile
