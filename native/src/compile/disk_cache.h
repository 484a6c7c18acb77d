#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// A per-user store that is safe to share between processes and to delete. A key holds everything that affects its
// value, and may be of any length. A cache that cannot be read or written behaves as an empty one.

namespace tercet::compile {

std::optional<std::string> cache_read(std::string_view key);
void cache_write(std::string_view key, std::string_view value);

struct CacheUsage {
  std::string folder;
  bool is_usable = false;
  std::int64_t entries = 0;
  std::int64_t bytes = 0;
  std::int64_t capacity = 0;
};

CacheUsage cache_usage();

/// Removes the entries, and no other file that the folder may hold.
void cache_clear();

}  // namespace tercet::compile
