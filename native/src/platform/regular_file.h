#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "platform/descriptor.h"

namespace tercet::platform {

/// A file's contents up to `max_bytes`. Empty unless it is a readable, regular file, so it never waits for a pipe.
std::optional<std::string> read_start(const std::string& path, std::int64_t max_bytes);
std::optional<std::string> read_start(const Descriptor& file, std::int64_t max_bytes);

}  // namespace tercet::platform
