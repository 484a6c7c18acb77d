#pragma once

#include "core/text.h"
#include "tercet/diagnostics.h"

namespace tercet::detail {

void log_text(LogLevel level, const std::string& message) noexcept;

template <class... Parts>
void log(LogLevel level, const Parts&... parts) {
  log_text(level, cat(parts...));
}

}  // namespace tercet::detail
