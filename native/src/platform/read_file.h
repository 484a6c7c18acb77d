#pragma once

#include <cstdint>
#include <string>

namespace tercet::platform {

/// Throws std::system_error, also for a file of more than `max_bytes`.
std::string read_whole_file(const std::string& path, std::int64_t max_bytes);

}  // namespace tercet::platform
