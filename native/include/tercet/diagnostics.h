#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "tercet/export.h"

namespace tercet {

enum class LogLevel : std::uint8_t { debug, info, warning };

using LogHandler = std::function<void(LogLevel, const std::string&)>;

/// Sends the library's messages to `handler`; an empty one drops them, as at first. It is called on any thread, also
/// on several at once, and must not use the library. What it throws is ignored.
TERCET_API void set_log_handler(LogHandler handler);

/// Writes a timeline of every device's copies, launches and compiles to a file that Perfetto opens, in place of any
/// trace that is running. Setting TERCET_TRACE to a path does the same from the first `Device::open` on.
TERCET_API void start_trace(const std::string& path);

/// Waits for the work that is in the trace, and closes its file. Throws Error if some of it could not be written.
TERCET_API void stop_trace();

}  // namespace tercet
