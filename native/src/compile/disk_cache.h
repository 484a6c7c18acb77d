#pragma once

#include <optional>
#include <string>
#include <string_view>

// A per-user store that is safe to share between processes and to delete. A key holds everything that affects its
// value, and may be of any length. A cache that cannot be read or written behaves as an empty one.

namespace tercet::compile {

std::optional<std::string> cache_read(std::string_view key);
void cache_write(std::string_view key, std::string_view value);

}  // namespace tercet::compile
